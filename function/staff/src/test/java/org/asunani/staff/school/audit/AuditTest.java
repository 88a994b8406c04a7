package org.asunani.staff.school.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.asunani.school.SchoolId;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.console.Visit;
import org.asunani.staff.lifecycle.leaving.Closing;
import org.asunani.staff.link.Links;
import org.asunani.staff.money.limit.Pauses;
import org.asunani.testbed.Login;
import org.asunani.testing.ConsoleUser;
import org.junit.jupiter.api.Test;

class AuditTest extends ConsoleFixture {
  final SchoolId north = console.addSchool("north", "1-A");
  final SchoolId south = console.addSchool("south", "1-A");

  @Test
  void eachRoleReadsOnlyItsOwnDetails() {
    for (Role role : Role.values()) {
      for (SchoolId school : List.of(north, south)) {
        console.arrange(event(role, school, "detail-" + role + "-" + school));
      }
    }

    assertThat(details(console.hire(Role.ADMIN, null)))
        .containsExactly("ADMIN-south", "ADMIN-north");
    assertThat(details(console.hire(Role.FINANCE, null)))
        .containsExactly("FINANCE-south", "FINANCE-north");
    assertThat(details(console.hire(Role.TEACHER, north))).containsExactly("TEACHER-north");
    assertThat(details(console.hire(Role.SAFEGUARDING, south)))
        .containsExactly("SAFEGUARDING-south");
  }

  @Test
  void onlyAnAdminSeesThatOtherRolesWrote() {
    console.arrange(Links.create(north, "1-A"));

    assertThat(console.hire(Role.ADMIN, null).get("/audit").body()).contains("Made a class link");
    assertThat(console.hire(Role.FINANCE, null).get("/audit").body())
        .doesNotContain("Made a class link");
  }

  @Test
  void nothingThatAnAdminSeesChangesWhenACallForHelpIsOpened() {
    ConsoleUser admin = console.hire(Role.ADMIN, null);
    ConsoleUser counsellor = console.hire(Role.SAFEGUARDING, north);
    long visible = auditEvents();

    console.arrange(event(Role.SAFEGUARDING, north, "detail-opened"));
    IntStream.range(0, 100).forEach(i -> console.arrange(event(Role.ADMIN, north, "detail-" + i)));

    assertThat(details(counsellor)).containsExactly("opened");
    assertThat(admin.get("/audit").body()).contains("\"/audit?before=" + visible + "\"");
    for (String query : List.of("before=" + visible, "school=north&before=2")) {
      assertThat(admin.get("/audit?" + query).body())
          .contains("1-A")
          .doesNotContain("retired.action");
    }
  }

  @Test
  void aSchoolIsFoundByItsNameOrIdInAnyWidthOrCase() {
    console.arrange(event(Role.FINANCE, school("0101", "市立 第１中学校").school, "detail-first"));
    console.arrange(event(Role.FINANCE, school("north-2", "北高校").school, "detail-other"));
    console.arrange(event(Role.FINANCE, north, "detail-north"));
    ConsoleUser officer = console.hire(Role.FINANCE, null);

    for (String typed : List.of("市立第1中学校", "第１中", "０１０１", "101")) {
      assertThat(details(officer, typed)).as(typed).containsExactly("first");
    }
    assertThat(details(officer, " ＮＯＲＴＨ ")).containsExactly("north");
    assertThat(officer.get("/audit?school=%25").body()).contains("no events of a school called");
  }

  @Test
  void aSchoolsTrailHasWhatTheBoardDidToEverySchool() {
    ConsoleUser admin = console.hire("boss@example.org", Role.ADMIN, null);
    console.arrange(Closing.of(south, "south"));
    clock.advance(Duration.ofMinutes(1));
    admin.post("/admin/closures", "reason", "Typhoon", "first", "2027-01-20").succeeded();
    admin.post("/admin/closures/remove", "id", db.sql("SELECT id FROM closure").get(0)).succeeded();
    console.arrange(Pauses.setAll(true));
    for (String action : List.of("board.published", "subscription.refreshed", "member.added")) {
      console.arrange(
          Write.forBoard(
              Role.ADMIN,
              action,
              change -> {
                change.audit("detail-" + action);
                return true;
              }));
    }

    String trail = admin.get("/audit?school=north").succeeded();
    assertThat(trail.split("Typhoon \\(2027-01-20")).as("added, and removed").hasSize(3);
    assertThat(trail).contains(Message.of("school.all_paused").toString());
    assertThat(details(admin, "north")).containsExactly("subscription", "board");
    assertThat(details(admin, "south")).as("closed by then").isEmpty();
    assertThat(details(admin, "nowhere")).isEmpty();
    for (ConsoleUser other :
        List.of(console.hire(Role.FINANCE, null), console.hire(Role.TEACHER, north))) {
      assertThat(other.get("/audit?school=north").succeeded()).doesNotContain("Typhoon", "detail-");
    }
  }

  @Test
  void itsPagesMissNoEvent() {
    IntStream.range(0, 101)
        .forEach(i -> console.arrange(event(Role.TEACHER, north, "detail-" + i)));
    ConsoleUser teacher = console.hire(Role.TEACHER, north);

    String first = teacher.get("/audit").body();
    String older = teacher.get(first.split("id=\"older\" href=\"")[1].split("\"")[0]).body();

    assertThat(first).contains("detail-100<", "detail-1<").doesNotContain("detail-0<");
    assertThat(older).contains("detail-0<").doesNotContain("detail-1<", "id=\"older\"");
  }

  @Test
  void neitherTheStaffRoleNorTheOwnerCanChangeIt() throws SQLException {
    for (Login login : List.of(Login.STAFF, Login.OWNER)) {
      try (Connection connection = db.connect(login)) {
        for (String sql :
            List.of(
                "UPDATE audit_event SET actor = ''",
                "DELETE FROM audit_event",
                "TRUNCATE audit_event")) {
          assertThatThrownBy(() -> connection.createStatement().execute(sql))
              .hasMessageFindingMatch("permission denied|append-only");
        }
      }
    }
  }

  @Test
  void aWriteThatRecordsNothingIsRolledBack() {
    var unaudited =
        Write.forBoard(
            Role.ADMIN,
            "test",
            change -> change.tx().update("UPDATE deployment SET paused = true"));

    assertThatThrownBy(() -> console.arrange(unaudited)).hasMessageContaining("no audit event");
    assertThat(db.sql("SELECT paused FROM deployment")).containsExactly("f");
  }

  private static Write<Boolean> event(Role role, SchoolId school, String detail) {
    return Write.inSchool(
        role,
        school,
        "retired.action",
        change -> {
          change.audit(detail);
          return true;
        });
  }

  private static List<String> details(ConsoleUser reader) {
    return details(reader, "");
  }

  private static List<String> details(ConsoleUser reader, String school) {
    return Pattern.compile("detail-([\\w-]+)")
        .matcher(reader.get(Visit.href("/audit", "school", school)).succeeded())
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
