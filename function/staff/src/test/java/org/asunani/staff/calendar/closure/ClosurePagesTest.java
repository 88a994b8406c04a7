package org.asunani.staff.calendar.closure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.Importing;
import org.asunani.staff.SchoolPagesBase;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.notice.Notices;
import org.asunani.testing.AtOnce;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ClosurePagesTest extends SchoolPagesBase {
  private static final String BOARD = "/admin/closures";
  private static final String PLAN =
      """
      日付,行事,対象
      2027-02-01,振替休日,
      2027-02-03,学級閉鎖,1-B
      2027-02-05,部活動休み,
      2027-03-25,春季休業開始,
      2027-04-05,春季休業終了,
      """;

  @AfterEach
  void reopenTheBoard() {
    db.sql("DELETE FROM closure WHERE school_id IS NULL");
  }

  @Test
  void aTeacherClosesTheSchoolAYearGroupAndAClassAndRemovesOne() {
    add("<b>Snow</b>", "2027-01-20", "", "").succeeded();
    add("Exams", "2027-01-21", "2027-01-22", "year:1").succeeded();
    add("Flu", "2027-01-25", "2027-01-27", "class:1-B").succeeded();
    assertThat(said(add("Flu", "2027-01-25", "2027-01-27", "class:1-B"))).contains("already");

    assertThat(closures())
        .containsExactly("01-20|01-20|-|<b>Snow</b>", "01-21|01-22|1|Exams", "01-25|01-27|1-B|Flu");
    assertThat(shown()).containsSubsequence("&lt;b&gt;Snow", "Exams", "Flu");
    String first = field(shown(), "id");
    teacher.post(page("closures/remove"), "id", first).succeeded();
    assertThat(teacher.post(page("closures/remove"), "id", first).refusal()).isEqualTo("CONFLICT");
    assertThat(closures()).hasSize(2);
  }

  @Test
  void aBadClosureIsRefusedWithItsCauseAndWhatWasTyped() {
    assertThat(add("Snow", "2027-01-22", "2027-01-21", "").body())
        .contains("before the first", "value=\"Snow\"");
    assertThat(add(" ", "2027-02-30", "", "").body()).contains("href=\"#reason", "href=\"#first");
    assertThat(add("Snow", "2027-01-22", "2028-01-23", "").body()).contains("at most 366 days");
    assertThat(add("Snow", "2026-01-22", "", "").body()).contains("Check the year");
    for (String audience : List.of("class:9-Z", "year:9", "class:", "1-A")) {
      assertThat(add("Snow", "2027-01-22", "", audience).body()).contains("no class or year group");
    }
    assertThat(closures()).isEmpty();
  }

  @Test
  void whoeverClosesIsToldOfAOneDayChangeThatItOverrides() {
    db.sql(
        """
        INSERT INTO timetable_change (school_id, class_name, day, lessons, bring, no_school, school_year)
        VALUES (?, '1-A', '2027-06-01', 'Trip', '', false, '2027-04-01'),
               (?, '1-B', '2027-06-01', '', '', true, '2027-04-01')
        """,
        school.value(),
        school.value());

    assertThat(said(add("Flu", "2027-06-01", "", "class:1-B"))).doesNotContain("overrides");
    assertThat(said(add("Storm", "2027-06-01", "", "")))
        .contains("overrides planned days (1): 1-A");
    ConsoleUser admin = console.hire(Role.ADMIN, null);
    assertThat(said(admin.post(BOARD, "reason", "Typhoon", "first", "2027-06-01")))
        .contains(school + " 1-A");
  }

  @Test
  void aTyphoonIsOneClosureThatWaitsForNoSchoolAndOnlyAdminsRemove() throws SQLException {
    ConsoleUser admin = console.hire(Role.ADMIN, null);
    try (Connection importing = DriverManager.getConnection(db.superuserUrl())) {
      importing.setAutoCommit(false);
      importing.createStatement().execute("SELECT FROM school FOR NO KEY UPDATE");
      List<ConsoleUser> admins = List.of(admin, console.hire(Role.ADMIN, null));
      AtOnce.results(
          10,
          i -> admins.get(i % 2).post(BOARD, "reason", "台風", "first", "2027-01-20").succeeded());
    }

    assertThat(db.sql("SELECT reason FROM closure WHERE school_id IS NULL")).containsExactly("台風");
    assertThat(shown()).contains("台風", "All schools").doesNotContain("closures/remove");
    String id = field(admin.get(BOARD).succeeded(), "id");
    assertThat(teacher.post(page("closures/remove"), "id", id).refusal()).isEqualTo("CONFLICT");
    assertThat(teacher.post(BOARD + "/remove", "id", id).refusal()).isEqualTo("FORBIDDEN");
    admin.post(BOARD + "/remove", "id", id).succeeded();
    assertThat(shown()).doesNotContain("台風");
  }

  @Test
  void aSchoolOpensOnANationalHolidayAndOnNoOtherDay() {
    assertThat(field(shown(), "day")).isEqualTo("2027-02-11");
    open("2027-02-11", true).succeeded();
    open("2027-02-11", true).succeeded();
    assertThat(open("2027-02-12", true).body()).contains("not a national holiday");
    assertThat(rows("day", "open_day")).containsExactly("2027-02-11");
    assertThat(shown()).containsOnlyOnce(">We are off<");

    add("Exams", "2027-02-23", "", "").succeeded();
    assertThat(said(open("2027-02-23", true))).contains("a closure covers that day");
    open("2027-02-11", false).succeeded();
    assertThat(rows("day", "open_day")).containsExactly("2027-02-23");
  }

  @Test
  void thePreviewOffersAPlansDaysOffAndTheImportMakesThoseThatAreTicked() {
    String preview = send(PLAN).succeeded();
    assertThat(boxes(preview)).hasSize(3);
    assertThat(preview).doesNotContain(" checked");
    assertThat(closures()).isEmpty();
    int events = rows("action", "audit_event").size();

    importing(PLAN, "false", "true", "true");

    assertThat(closures()).containsExactly("02-03|02-03|1-B|学級閉鎖", "03-25|04-05|-|春季休業");
    assertThat(rows("action", "audit_event")).hasSize(events + 1);
    assertThat(boxes(send(PLAN).succeeded())).hasSize(1);
    assertThat(shown()).contains("Made from a notice", "振替休日</a>");
  }

  @Test
  void aClosureFollowsItsPlanThroughARevisionAnUndoAndARemoval() {
    importing(PLAN, "true", "true", "true");
    List<String> first = closures();
    String revised = PLAN.replace("04-05", "04-06").replace("02-01,振替休日", "02-02,授業参観");

    assertThat(send(revised).succeeded())
        .contains("No longer a closure: 振替休日", "asked about it: 春季休業", "In place of");
    importing(revised, "true");
    assertThat(closures()).containsExactly("02-03|02-03|1-B|学級閉鎖", "03-25|04-06|-|春季休業");

    Importing.undo(console, school, "plan.csv");
    assertThat(shown()).contains("Is there school?");
    teacher
        .post(page("closures/offer"), "offer", field(shown(), "offer"), "take", "true")
        .succeeded();
    assertThat(closures()).isEqualTo(first).hasSize(3);
    assertThat(shown()).doesNotContain("Is there school?");
    Importing.remove(console, school, "plan.csv");
    assertThat(closures()).isEmpty();
  }

  @Test
  void aClosureMovesWhenATeacherMovesItsNotice() {
    importing("key,日付,行事\noff,2027-02-01,振替休日\n", "true");
    var day = LocalDate.of(2027, 2, 2);
    var moved = NoticeContent.of("振替休日", "").on(day, day).notice("off");

    console.arrange(Notices.edit(school, moved));
    assertThat(closures()).containsExactly("02-02|02-02|-|振替休日");
  }

  @Test
  void aClosureThatATeacherRemovedStaysAwayWhenThePlanComesAgain() {
    importing(PLAN, "true", "true", "true");
    teacher.post(page("closures/remove"), "id", field(shown(), "id")).succeeded();

    importing(PLAN + "2027-02-09,遠足,\n");

    assertThat(closures()).hasSize(2).noneMatch(closure -> closure.contains("振替休日"));
  }

  @Test
  void daysOffInNoticesThatHadNoPreviewAreOfferedOnThePage() {
    importing(PLAN);
    add("Spring", "2027-03-20", "2027-04-06", "").succeeded();

    String first = field(shown(), "offer");
    teacher.post(page("closures/offer"), "offer", first, "take", "true").succeeded();
    assertThat(teacher.post(page("closures/offer"), "offer", first, "take", "false").refusal())
        .isEqualTo("CONFLICT");
    teacher.post(page("closures/offer"), "offer", field(shown(), "offer"), "take", "false");

    assertThat(shown()).doesNotContain("id=\"offers\"");
    assertThat(closures()).containsExactly("02-01|02-01|-|振替休日", "03-20|04-06|-|Spring");
  }

  private Response add(String reason, String first, String last, String audience) {
    return teacher.post(
        page("closures"), "reason", reason, "first", first, "last", last, "audience", audience);
  }

  private Response open(String day, boolean open) {
    return teacher.post(page("closures/open"), "day", day, "open", String.valueOf(open));
  }

  /** {@code ticks} answer the preview's boxes in turn. */
  private void importing(String file, String... ticks) {
    String preview = send(file).succeeded();
    List<String> fields = new ArrayList<>(List.of("import", field(preview, "import")));
    for (int i = 0; i < ticks.length; i++) {
      if (ticks[i].equals("true")) {
        fields.addAll(List.of("closure", boxes(preview).get(i)));
      }
    }
    assertThat(send(file, fields.toArray(String[]::new)).status()).isEqualTo(303);
  }

  private Response send(String file, String... more) {
    String content = Base64.getEncoder().encodeToString(file.getBytes(UTF_8));
    List<String> fields =
        new ArrayList<>(
            List.of(
                "name",
                "plan.csv",
                "content",
                content,
                "source",
                "=plan.csv",
                "read_for",
                "=plan.csv"));
    fields.addAll(List.of(more));
    return teacher.post(page("import"), fields.toArray(String[]::new));
  }

  private static List<String> boxes(String preview) {
    return Pattern.compile("name=\"closure\" value=\"(\\w+)\"")
        .matcher(preview)
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  private static String said(Response done) {
    assertThat(done.status()).as(done.body()).isEqualTo(303);
    return URLDecoder.decode(done.header("Set-Cookie"), UTF_8);
  }

  private String shown() {
    return teacher.get(page("closures")).succeeded();
  }

  private List<String> closures() {
    return db.sql(
        """
        SELECT to_char(first_day, 'MM-DD'), to_char(last_day, 'MM-DD'),
               coalesce(class_name, year_group, '-'), reason
        FROM closure WHERE school_id = ? AND NOT lapsed ORDER BY first_day
        """,
        school.value());
  }
}
