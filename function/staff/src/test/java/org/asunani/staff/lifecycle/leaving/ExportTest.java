package org.asunani.staff.lifecycle.leaving;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import java.time.DayOfWeek;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolId;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.Importing;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.notice.NoticeExport;
import org.asunani.staff.files.notice.NoticeFile;
import org.asunani.staff.notice.source.SourceRows;
import org.asunani.staff.school.Classes;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.PageForm;
import org.asunani.testing.TestConsole;
import org.junit.jupiter.api.Test;

class ExportTest extends ConsoleFixture {
  private static final String HEADER = "key,title,shown from,pinned,corrects\n";
  private static final String NOTICES = "/schools/north/export/file?name=notices.csv";

  private final SchoolId north = console.addSchool("north", "1-A");

  @Test
  void everyPartOfEveryNoticeComesBack() {
    SchoolId south = console.addSchool("south", "1-A");
    List.of(north, south).forEach(school -> console.arrange(Classes.add(school, "1", "2")));
    db.sql(
        """
        INSERT INTO notice (school_id, updated_at, key, title, body, class_name, year_group, first_day,
                            last_day, shown_from, shown_until, pinned, corrects, school_year)
        SELECT 'north', now(), *, CASE WHEN coalesce(column4, column5) IS NOT NULL THEN date '2026-04-01' END
        FROM (VALUES
          ('=k', '=1+1', E'- one\\n\\n+ "two", three', '1-A', NULL, date '2027-02-01', date '2027-02-03',
           timestamptz '2027-01-25 08:30:15+09', date '2027-03-01', true, NULL),
          ('-a', '@here', '''=quoted', '1-A', NULL, NULL, NULL, '2027-01-26', '2027-03-01', false, '=k'),
          ('b', '〃', '#N/A', NULL, '1', '2019-04-01', '2019-04-01', NULL, '2019-05-01', false, NULL),
          ('c', '同上', E'<html>\\nBEGIN:VCALENDAR\\n```', '1', NULL, '2035-04-01', '2037-03-31', NULL, NULL, false, NULL),
          ('007', '''tis', '', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL)) rows
        """);
    db.sql(
        """
        INSERT INTO notice (school_id, key, title, body, corrects, withdrawn_at, updated_at)
        VALUES ('north', 'x', 'Stands', '', NULL, NULL, now()), ('north', 'y', 'Gone', '', 'x', now(), now())
        """);

    List<String> before = notices("north").stream().filter(row -> !row.contains("Gone")).toList();

    String csv = console.hire(Role.TEACHER, north).get(NOTICES).succeeded();
    assertThat(csv).contains("'=1+1", "'@here", "'- one").doesNotContain(",=", ",@", "\"-", "\n-");
    Importing.csv(console, south, "moved", csv);

    assertThat(notices("south")).isEqualTo(before);
  }

  @Test
  void theFourFilesMakeANewSchoolWithTheSameDaysOffInTheConsole() {
    ConsoleUser admin = console.as(TestConsole.FIRST_ADMIN);
    ConsoleUser teacher = console.hire("sato@example.org", Role.TEACHER, north);
    String closures = "/schools/north/closures";
    teacher
        .post(closures, "reason", "=Founders", "first", "2027-02-01", "last", "2027-02-02")
        .succeeded();
    teacher
        .post(closures, "reason", "Flu", "first", "2027-02-03", "audience", "class:1-A")
        .succeeded();
    teacher
        .post(closures, "reason", "Exams", "first", "2027-02-04", "audience", "year:1")
        .succeeded();
    teacher.post(closures + "/open", "day", "2027-02-11", "open", "true").succeeded();
    Importing.csv(console, north, "plan", "key,title\na,Race");
    console.arrange(
        Timetables.setWeek(north, "1-A", Map.of(DayOfWeek.MONDAY, new Day("Maths", "", false))));
    assertThat(text(teacher.get("/schools/north/export").succeeded()))
        .contains(
            "imports roster.csv under",
            "Import it under \"Days off\"",
            "Import it under \"Usual week\"");

    String roster = admin.get("/admin/schools/north/leaving/roster.csv?as=kita").succeeded();
    importThrough(admin, "/admin/roster", "roster.csv", roster, "began_from");
    Map<String, String> pages =
        ImmutableMap.of(
            "closures.csv",
            "closures/import",
            "notices.csv",
            "import",
            "timetable.csv",
            "timetable/import");
    pages.forEach(
        (name, page) -> {
          String file = teacher.get("/schools/north/export/file?name=" + name).succeeded();
          importThrough(teacher, "/schools/kita/" + page, name, file, "content");
          assertThat(teacher.get("/schools/kita/export/file?name=" + name).succeeded())
              .isEqualTo(file);
        });

    assertThat(teacher.get("/schools/kita/closures").succeeded())
        .contains("=Founders", "Flu", "Exams");
    assertThat(db.sql("SELECT day FROM open_day WHERE school_id = 'kita'"))
        .containsExactly("2027-02-11");
  }

  @Test
  void aFileOfClosuresIsAddedWholeOrNotAtAllAndItsDatesAreNotGuessed() {
    ConsoleUser teacher = console.hire(Role.TEACHER, north);
    String page = "/schools/north/closures/import";
    byte[] file = "date,reason,class\n2/3/2027,Flu,1-A\n4/3/2027,Snow,9-Z\n".getBytes(UTF_8);
    assertThat(teacher.upload(page, "days.csv", file).body()).contains("more than one way");

    String preview = teacher.upload(page, "days.csv", file, "order", "dmy").succeeded();
    assertThat(preview).contains("2 Mar 2027", "Snow");
    assertThat(PageForm.in(teacher, preview, "content").send().body()).contains("9-Z");
    assertThat(db.number("SELECT count(*) FROM closure")).isZero();
  }

  /** Sends the file, and then the form of its preview that has this field. */
  private static void importThrough(
      ConsoleUser user, String page, String name, String file, String field) {
    String preview = user.upload(page, name, file.getBytes(UTF_8)).succeeded();
    PageForm form = PageForm.in(user, preview, field);
    // The notices' preview has one button that previews again, and one that imports.
    Matcher button = Pattern.compile("name=\"import\" value=\"([^\"]*)\"").matcher(preview);
    assertThat((button.find() ? form.send("import", button.group(1)) : form.send()).status())
        .as(name)
        .isEqualTo(303);
  }

  @Test
  void eachRoleDownloadsOnlyWhatItMayRead() {
    ConsoleUser admin = console.as(TestConsole.FIRST_ADMIN);
    ConsoleUser teacher = console.hire("sato@example.org", Role.TEACHER, north);
    String roster = "/admin/schools/north/leaving/roster.csv?as=kita";
    assertThat(teacher.get("/schools/north/export").succeeded()).contains("no notices");
    Importing.csv(console, north, "plan", "key,title\na,Race");

    assertThat(teacher.get("/schools/north/export").body()).contains(NOTICES);
    assertThat(admin.get(roster).succeeded())
        .contains("\nkita,", "sato@")
        .doesNotContain("\nnorth,");
    assertThat(admin.get(NOTICES).status()).isEqualTo(403);
    assertThat(teacher.get(roster).status()).isEqualTo(403);
    assertThat(teacher.get("/schools/north/export/file?name=roster.csv").status()).isEqualTo(404);
  }

  @Test
  void theLanguagesThatAnAdminTicksTravelInTheRoster() {
    ConsoleUser admin = console.as(TestConsole.FIRST_ADMIN);
    PageForm.open(admin, "/admin/schools/north", "language_pt")
        .send("language_pt", "true", "language_ja-easy", "true")
        .succeeded();
    String roster = admin.get("/admin/schools/north/leaving/roster.csv?as=kita").succeeded();

    String preview =
        admin.upload("/admin/roster", "roster.csv", roster.getBytes(UTF_8)).succeeded();
    PageForm.in(admin, preview, "began_from").send().succeeded();

    assertThat(db.sql("SELECT languages FROM school"))
        .containsExactly("{ja-easy,pt}", "{ja-easy,pt}");
  }

  @Test
  void aCorrectionFollowsItsOriginalToAnotherKeyAndABadCellNamesItsLine() {
    Importing.csv(console, north, "other", "key,title\na,Lunch");
    Importing.csv(console, north, "moved", HEADER + "b,Put off,,,a\na,Race,,,");
    assertThat(db.sql("SELECT title FROM notice WHERE key IN (SELECT corrects FROM notice)"))
        .containsExactly("Race");

    for (String rows : List.of("a,A,soon,,", "a,A,,maybe,", "a,A,,,z", "a,A,,,b\nb,B,,,a")) {
      assertThatThrownBy(() -> Importing.csv(console, north, "bad", HEADER + rows))
          .hasMessageContaining("Line 2");
    }
    assertThatThrownBy(
            () ->
                SourceRows.of(
                    open(HEADER + "a,A,2099-01-01T00:00Z,,"),
                    clock.instant().atZone(ZoneOffset.UTC)))
        .hasMessageContaining("not to be shown yet");
  }

  @Test
  void noticesThatOneImportCouldNotTakeAreSplit() {
    String body = "あ".repeat(Notice.MAX_BODY_CHARS);
    var families =
        IntStream.range(0, 180)
            .mapToObj(n -> List.of(NoticeContent.of("T", body).notice("k" + n)))
            .toList();

    assertThat(NoticeExport.write(families, ZoneOffset.UTC))
        .flatMap(csv -> open(csv).entries(clock.instant().atZone(ZoneOffset.UTC)))
        .hasSize(180);
  }

  private static NoticeFile open(String csv) {
    return NoticeFile.open("notices.csv", csv.getBytes(UTF_8), ImportChoices.NONE);
  }

  private List<String> notices(String school) {
    return db.sql(
        """
        SELECT (key, title, body, class_name, year_group, first_day, last_day, shown_from, shown_until,
                pinned, corrects)::text FROM notice WHERE school_id = ? ORDER BY key
        """,
        school);
  }
}
