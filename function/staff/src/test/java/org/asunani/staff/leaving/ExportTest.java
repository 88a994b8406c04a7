package org.asunani.staff.leaving;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.Importing;
import org.asunani.staff.school.Classes;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.teaching.importing.ImportChoices;
import org.asunani.staff.teaching.importing.NoticeExport;
import org.asunani.staff.teaching.importing.NoticeFile;
import org.asunani.staff.teaching.subscription.Reading;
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
    List<String> before = notices("north");
    db.sql(
        """
        INSERT INTO notice (school_id, key, title, body, corrects, withdrawn_at, updated_at)
        VALUES ('north', 'x', 'Hidden', '', NULL, NULL, now()), ('north', 'y', 'Gone', '', 'x', now(), now())
        """);

    String csv = console.hire(Role.TEACHER, north).get(NOTICES).succeeded();
    assertThat(csv).contains("'=1+1", "'@here", "'- one").doesNotContain(",=", ",@", "\"-", "\n-");
    Importing.csv(console, south, "moved", csv);

    assertThat(notices("south")).isEqualTo(before);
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
                Reading.of(
                    open(HEADER + "a,A,2099-01-01T00:00Z,,"),
                    clock.instant().atZone(ZoneOffset.UTC)))
        .hasMessageContaining("not to be shown yet");
  }

  @Test
  void noticesThatOneImportCouldNotTakeAreSplit() {
    String body = "あ".repeat(Notice.MAX_BODY_CHARS);
    var families =
        IntStream.range(0, 180)
            .mapToObj(
                n ->
                    List.of(
                        new Notice(
                            "k" + n, "T", body, null, null, null, null, null, null, false, null)))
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
