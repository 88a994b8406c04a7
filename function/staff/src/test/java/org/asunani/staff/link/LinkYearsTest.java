package org.asunani.staff.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.asunani.link.LinkCode;
import org.asunani.school.SchoolId;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.base.tenant.Plan;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.Submission;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.setup.Schools;
import org.asunani.testing.ConsoleUser;
import org.junit.jupiter.api.Test;

/** Links, their years and labels, and a school's sheets. Today is 19 January 2027. */
class LinkYearsTest extends ConsoleFixture {
  private static final String SHEETS = "/schools/north/links/sheets";

  final SchoolId north = console.addSchool("north", "1-A", "1-B", "10-A");
  final ConsoleUser teacher = console.hire(Role.TEACHER, north);

  @Test
  void aLinkLastsThroughItsYearsLastDayAndNextYearsTakesOverAtMidnight() {
    Links.Link now = make(YearChoice.IN_FORCE, "");
    Links.Link next = make(YearChoice.NEXT, "");
    assertThat(text(teacher.get("/schools/north/links").succeeded()))
        .contains("Works until Wed 31 Mar 2027", "Works from Thu 1 Apr 2027 to Fri 31 Mar 2028");

    clock.set("2027-03-31T23:59:59.999+09:00");
    assertThat(live()).containsExactly(now);
    clock.set("2027-04-01T00:00+09:00");
    assertThat(live()).containsExactly(next);
  }

  @Test
  void aReplacementKeepsItsYearAndATypedLabel() {
    Links.Link door = make(YearChoice.NEXT, "Door");
    assertThat(make(YearChoice.NEXT, " Door ").label()).isEqualTo("Door #2");
    Links.Link numbered = make(YearChoice.IN_FORCE, "");

    assertThat(replace(door)).usingRecursiveComparison().ignoringFields("id").isEqualTo(door);
    assertThat(List.of(numbered.label(), replace(numbered).label())).containsExactly("#1", "#2");
    assertThat(db.sql("SELECT detail FROM audit_event")).noneMatch(line -> line.contains("Door"));
    assertThat(console.arrange(Links.revokeAll(north, "1-A"))).isEqualTo(3);
  }

  @Test
  void aReplacementEndsWhenTheOldLinkWouldHaveAndBringsNoReminder() {
    Links.Link week = console.arrange(Links.create(north, "1-A", 7)).link();
    clock.advance(Duration.ofHours(50));

    teacher.post("/schools/north/links/replace", "link", week.id().toString()).succeeded();

    assertThat(live())
        .doesNotContain(week)
        .extracting(Links.Link::expiresAt)
        .containsExactly(week.expiresAt());
    List<Reminder> reminders =
        console
            .database()
            .read(
                north, tx -> Reminder.later(tx, School.require(tx, north), clock.instant()).get());
    assertThat(reminders).isEmpty();
  }

  @Test
  void aReplacementOfALinkThatOutlivesItsYearIsOfThatYear() {
    Links.Link old = console.arrange(Links.create(north, "1-A", 100)).link();
    clock.set("2027-04-02T09:00+09:00");

    assertThat(replace(old))
        .usingRecursiveComparison()
        .ignoringFields("id", "label", "createdAt")
        .isEqualTo(old);
  }

  @Test
  void afterAnEarlyStartLinksAreForTheNewYearAndAStalePageMakesNone() {
    db.sql("UPDATE school SET started_year = '2027-04-01'");

    assertThat(teacher.post(SHEETS, "year", "2026-04-01").refusal()).isEqualTo("CONFLICT");
    Links.Link link = make(YearChoice.IN_FORCE, "");
    assertThat(live()).containsExactly(link);
    assertThat(link.expiresAt())
        .isEqualTo(OffsetDateTime.parse("2028-04-01T00:00+09:00").toInstant());
  }

  @Test
  void movingTheYearsEndLeavesEachLinkItsDatesAndItsYear() {
    make(YearChoice.IN_FORCE, "");
    make(YearChoice.NEXT, "");
    String dates = "SELECT starts_at, expires_at FROM class_link ORDER BY expires_at";
    List<String> before = db.sql(dates);

    console.arrange(
        Schools.edit(
            north, new Schools.Edit(null, null, null, null, null, MonthDay.of(4, 5), null)));

    assertThat(db.sql(dates)).isEqualTo(before);
    assertThat(db.sql("SELECT school_year FROM class_link ORDER BY expires_at"))
        .containsExactly("2026-04-06", "2027-04-06");
  }

  @Test
  void sheetsAreAllOrNothingAndEachYearHasThePlanToItself() {
    console.arrange(
        Schools.edit(north, new Schools.Edit(null, null, Plan.BASIC, null, null, null, null)));
    IntStream.range(0, 18).forEach(i -> make(YearChoice.IN_FORCE, ""));

    assertThat(teacher.post(SHEETS).refusal()).isEqualTo("PLAN_LIMIT_EXCEEDED");
    assertThat(live()).hasSize(18);
    assertThat(codes(teacher.post(SHEETS, "only_missing", "true").body())).hasSize(2);
    assertThat(teacher.post(SHEETS, "only_missing", "true").body()).contains("already has a link");
    assertThatThrownBy(() -> make(YearChoice.IN_FORCE, "")).hasMessageContaining("20/20");
    assertThat(codes(teacher.post(SHEETS, "year", "2027-04-01").body())).hasSize(3);
  }

  @Test
  void aDoubleTapOrAReloadGivesTheSameSheets() {
    String[] form = {"once", Submission.newToken(), "year", "2027-04-01", "label", "<i>Home</i>"};
    long events = auditEvents();
    var tap = CompletableFuture.supplyAsync(() -> teacher.post(SHEETS, form).body());
    String page = teacher.post(SHEETS, form).body();

    assertThat(codes(page)).hasSize(3).doesNotHaveDuplicates().isEqualTo(codes(tap.join()));
    assertThat(auditEvents()).isEqualTo(events + 1);
    assertThat(page)
        .containsSubsequence("<h2>1-A", "<h2>1-B", "<h2>10-A")
        .contains("&lt;i&gt;Home", "2027年度", "from 1 April 2027 to 31 March 2028")
        .contains("de 01/04/2027 a 31/03/2028", "từ ngày 01/04/2027", "2027年4月1日至");
    console.arrange(Classes.add(north, "0-A"));
    assertThat(codes(teacher.post(SHEETS, form).body())).isEqualTo(codes(page));
    assertThat(db.number("SELECT count(*) FROM class_link")).isEqualTo(3);
  }

  @Test
  void anAdminPrintsSheetsOnTheRecordAndGainsNoTeachersPage() {
    ConsoleUser admin = console.hire(Role.ADMIN, null);

    assertThat(codes(admin.post("/admin/schools/north/sheets").body())).hasSize(3);
    assertThat(db.sql("SELECT role, detail FROM audit_event WHERE action = 'link.sheets_made'"))
        .containsExactly("admin|1-A, 1-B, 10-A");
    assertThat(admin.get("/schools/north/links").status()).isEqualTo(403);
    console.addSchool("empty");
    assertThat(admin.post("/admin/schools/empty/sheets").body()).contains("has no classes yet");
  }

  private Links.Link make(YearChoice year, String label) {
    return console.arrange(Links.create(north, "1-A", year, label, LinkCode.random())).link();
  }

  private Links.Link replace(Links.Link link) {
    return console.arrange(Links.replace(north, link.id(), LinkCode.random())).link();
  }

  private List<Links.Link> live() {
    return console.database().read(north, tx -> Links.live(tx, north, clock.instant()));
  }

  private static List<String> codes(String page) {
    return Pattern.compile("class=\"code\">([^<]+)")
        .matcher(page)
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
