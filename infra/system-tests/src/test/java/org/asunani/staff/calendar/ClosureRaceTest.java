package org.asunani.staff.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.function.IntConsumer;
import org.asunani.config.Setting;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.calendar.closure.Closures;
import org.asunani.staff.calendar.closure.TypedClosure;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.notice.NoticeFile;
import org.asunani.staff.link.Links;
import org.asunani.staff.notice.source.NoticeImport;
import org.asunani.testbed.Login;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Closures of the board and of a school, against that school's questions, imports and links. */
class ClosureRaceTest {
  private static final int ROUNDS = 12;
  private static final LocalDate TOMORROW = LocalDate.of(2027, 1, 20);

  /** One statement, and so one snapshot. */
  private static final String BREAKS_WITHOUT_THEIR_CLOSURE =
      """
      SELECT * FROM (SELECT first_day FROM notice WHERE title = '冬季休業' AND withdrawn_at IS NULL) plan
      FULL JOIN (SELECT first_day FROM closure WHERE reason = '冬季休業') closed
        ON plan.first_day = closed.first_day
      WHERE plan.first_day IS NULL OR closed.first_day IS NULL
      """;

  @AutoClose final TestDeployment deployment = new TestDeployment();

  @AutoClose
  final StaffDatabase staff =
      StaffDatabase.forConsole(
          deployment.db.env(Login.STAFF).with(Setting.ASUNANI_POOL_SIZE, 6), deployment.clock);

  final TestDeployment.School school = deployment.newSchool().unhurried();
  final SchoolId id = new SchoolId(school.id);

  @Test
  void nothingIsHalfDoneAndNothingDeadlocks() {
    StudentClient reader = school.student("1-A");
    StudentClient asker = school.student("1-B");
    List<IntConsumer> racers =
        List.of(
            round -> closeAndReopen(null, "台風" + round, reader),
            round -> closeAndReopen(id, "大雪" + round, reader),
            round -> write(revisedPlan(2 * round)),
            round -> write(revisedPlan(2 * round + 1)),
            round -> write(Links.create(id, "1-A")),
            round -> assertThat(asker.ask("遠足はいつ？").outcome()).isEqualTo("done"),
            round -> assertThat(deployment.db.sql(BREAKS_WITHOUT_THEIR_CLOSURE)).isEmpty());

    for (int round = 0; round < ROUNDS; round++) {
      int thisRound = round;
      AtOnce.results(
          racers.size(),
          racer -> {
            racers.get(racer).accept(thisRound);
            return true;
          });
    }

    assertThat(deployment.db.sql(BREAKS_WITHOUT_THEIR_CLOSURE)).isEmpty();
    assertThat(deployment.db.sql("SELECT reason FROM closure")).containsExactly("冬季休業");
    assertThat(deployment.db.number("SELECT count(*) FROM class_link")).isEqualTo(2 + ROUNDS);
    assertThat(deployment.db.number("SELECT count(*) FROM audit_event")).isEqualTo(7 * ROUNDS);
    assertThat(school.ledger()).hasSize(ROUNDS);
    assertThat(deployment.miscounts()).isEmpty();
  }

  /** The student's very next request has it, though the school is being indexed again. */
  private void closeAndReopen(SchoolId owner, String reason, StudentClient student) {
    LocalDate day = owner == null ? TOMORROW : TOMORROW.plusDays(2);
    var closure = new TypedClosure("", "", day, day, reason);
    write(Closures.add(owner, closure));
    assertThat(page(student)).contains(reason);
    write(Closures.remove(owner, closure));
    assertThat(page(student)).doesNotContain(reason);
  }

  private Write<?> revisedPlan(int version) {
    LocalDate day = LocalDate.of(2027, 6, 1).plusDays(version);
    byte[] file = "\uFEFFdate,title\n%s,冬季休業\n2027-02-01,遠足\n".formatted(day).getBytes(UTF_8);
    var entries =
        NoticeFile.open("plan.csv", file, ImportChoices.NONE)
            .entries(deployment.clock.instant().atZone(ZoneId.of(School.DEFAULT_ZONE)));
    return new NoticeImport(
            "plan.csv", ImportChoices.NONE, entries, new NoticeImport.Target.Named("plan"))
        .write(id, plan -> {}, offer -> true, tie -> false);
  }

  private void write(Write<?> write) {
    staff.write(Actor.command(), write);
  }

  private static String page(StudentClient student) {
    try (InputStream reply = student.open("/api/class", null).getInputStream()) {
      return new String(reply.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
