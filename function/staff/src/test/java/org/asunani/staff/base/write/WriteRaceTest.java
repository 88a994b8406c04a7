package org.asunani.staff.base.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import org.asunani.config.Setting;
import org.asunani.link.LinkCode;
import org.asunani.school.SchoolId;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.Plan;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.lifecycle.retirement.ClassRetirement;
import org.asunani.staff.link.Links;
import org.asunani.staff.money.limit.Limit;
import org.asunani.staff.money.limit.Limits;
import org.asunani.staff.money.limit.Pauses;
import org.asunani.staff.money.price.Price;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.member.Members;
import org.asunani.staff.school.setup.Schools;
import org.asunani.testbed.Login;
import org.asunani.testing.AtOnce;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.TestConsole;
import org.junit.jupiter.api.Test;

/** Fifty writes at once, at each kind of gate. */
class WriteRaceTest extends ConsoleFixture {
  private static final int RUNNERS = 50;

  final SchoolId school = console.addSchool("north", "1-A");

  @Test
  void oneOfFiftyGetsThePlansLastLink() {
    console.arrange(
        Schools.edit(school, new Schools.Edit(null, null, Plan.BASIC, null, null, null, null)));
    IntStream.range(0, 19).forEach(i -> console.arrange(Links.create(school, "1-A")));
    console.arrange(Links.preview(school, "1-A", LinkCode.random()));

    assertOnlyOneWins(Links.create(school, "1-A"), "PLAN_LIMIT_EXCEEDED: Limit reached: 20/20.");

    clock.advance(Duration.ofDays(Links.MAX_DAYS));
    assertThat(console.arrange(Links.create(school, "1-A")).link().className()).isEqualTo("1-A");
  }

  @Test
  void oneOfFiftyGetsTheMinutesLastWriteAcrossSchoolsAndInstances() {
    console.addSchool("south");
    ConsoleUser admin = console.as(TestConsole.FIRST_ADMIN);
    clock.advance(Duration.ofSeconds(59));
    IntStream.range(0, 19)
        .forEach(
            i -> admin.post("/admin/schools/north/classes", "class", "early-" + i).succeeded());
    assertThat(admin.post("/admin/schools/north/classes", "class", "1-A").refusal())
        .isEqualTo("DUPLICATE");
    clock.advance(Duration.ofSeconds(59));

    try (var second = new TestConsole(db, clock)) {
      List<String> refusals =
          AtOnce.results(
              RUNNERS,
              i ->
                  (i % 2 == 0 ? admin : second.as(TestConsole.FIRST_ADMIN))
                      .post(
                          "/admin/schools/" + (i % 4 < 2 ? "north" : "south") + "/classes",
                          "class",
                          "late-" + i)
                      .refusal());
      assertThat(refusals).containsOnlyOnce("").containsOnly("", "RATE_LIMITED");
    }

    assertThat(db.number("SELECT count(*) FROM school_class WHERE name LIKE 'late-%'")).isOne();
    console
        .hire(Role.ADMIN, null)
        .post("/admin/schools/north/classes", "class", "colleague")
        .succeeded();
    clock.advance(Duration.ofSeconds(1));
    admin.post("/admin/schools/north/classes", "class", "next-minute").succeeded();
  }

  @Test
  void oneOfFiftyPassesEachStatusGate() {
    assertOnlyOneWins(Pauses.set(school, true), "CONFLICT");
    assertOnlyOneWins(Pauses.set(school, false), "CONFLICT");
    assertOnlyOneWins(Pauses.setAll(true), "CONFLICT");
    assertOnlyOneWins(Pauses.setAll(false), "CONFLICT");
    assertOnlyOneWins(Links.revoke(school, newLink()), "CONFLICT");
    assertOnlyOneWins(Links.replace(school, newLink(), LinkCode.random()), "CONFLICT");
    assertOnlyOneWins(
        console.arrange(Price.of("m", "global", "2027-01-01", "1", "", "2").set()).remove(),
        "CONFLICT");
    assertThat(db.number("SELECT count(*) FROM class_link WHERE revoked_at IS NULL")).isOne();
  }

  @Test
  void oneOfFiftyGetsEachName() {
    var member = new Members.Member("sato@example.org", Role.FINANCE, null);

    assertOnlyOneWins(
        Schools.add(School.of("south", "南"), console.database().exchange()), "DUPLICATE");
    assertOnlyOneWins(Classes.add(school, "2-A"), "DUPLICATE");
    assertOnlyOneWins(ClassRetirement.retire(school, "2-A"), "NOT_FOUND");
    assertOnlyOneWins(Members.add(member), "DUPLICATE");
    assertOnlyOneWins(Members.remove(member), "CONFLICT");
  }

  @Test
  void racingChangesToDifferentLimitsAllHold() {
    List<Limit> limits = List.of(Limit.values());
    try (StaffDatabase pool = widePool()) {
      AtOnce.results(
          limits.size(),
          i -> pool.write(Actor.command(), Limits.set(school, Map.of(limits.get(i), 7L))));
    }

    assertThat(db.sql("SELECT * FROM school_gate")).containsExactly("north|f|7|7|7|7|7|7");
  }

  private UUID newLink() {
    return console.arrange(Links.create(school, "1-A")).link().id();
  }

  private StaffDatabase widePool() {
    return StaffDatabase.forConsole(
        db.env(Login.STAFF)
            .with(Setting.ASUNANI_POOL_SIZE, 8)
            .with(Setting.ASUNANI_CONNECTION_TIMEOUT_MS, 60_000),
        clock);
  }

  private void assertOnlyOneWins(Write<?> write, String refusalOfTheRest) {
    long events = auditEvents();
    try (StaffDatabase pool = widePool()) {
      List<String> refusals =
          AtOnce.results(
              RUNNERS,
              i -> {
                try {
                  pool.write(new Actor("person-" + i, Actor.everyRole(), true), write);
                  return null;
                } catch (Refusal refusal) {
                  return refusal.getMessage();
                }
              });
      assertThat(refusals.stream().filter(Objects::nonNull))
          .as(write.action())
          .hasSize(RUNNERS - 1)
          .allSatisfy(refusal -> assertThat(refusal).startsWith(refusalOfTheRest));
    }
    assertThat(auditEvents()).isEqualTo(events + 1);
  }
}
