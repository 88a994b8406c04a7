package org.asunani.staff.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.asunani.link.LinkCode;
import org.asunani.school.SchoolId;
import org.asunani.staff.MailFixture;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.school.Classes;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.TestConsole;
import org.junit.jupiter.api.Test;

/** Staff hear of links and years that are ending, once by mail and on every page until they act. */
class ReminderTest extends MailFixture {
  private static final String TEACHER = "teacher@example.org";
  private static final String NOTICES = "/schools/north/notices";

  final ConsoleUser teacher = console.hire(TEACHER, Role.TEACHER, north.school);

  @Test
  void aMonthBeforeTheYearEndsUntilNextYearsSheetsArePrinted() {
    String reminder = "no link for next year: 1-A.";
    console.arrange(Links.create(console.addSchool("unstaffed", "1-A"), "1-A"));
    clock.set("2027-02-28T23:00+09:00");
    assertThat(nextSweep()).isEmpty();

    clock.set("2027-03-01T00:00+09:00");
    List<String> mails = nextSweep();
    assertThat(recipients(mails)).containsExactlyInAnyOrder(TEACHER, TestConsole.FIRST_ADMIN);
    assertThat(mails).allMatch(mail -> mail.contains(reminder));
    assertThat(nextSweep()).isEmpty();
    assertThat(teacher.get(NOTICES).succeeded()).contains(reminder);
    assertThat(admin.get("/admin/prices").succeeded())
        .contains("no link for next year: 2", "/admin/schools/north/sheets");

    teacher.post("/schools/north/links/sheets", "year", "2027-04-01");
    assertThat(teacher.get(NOTICES).succeeded()).doesNotContain(reminder);
    assertThat(admin.get("/admin/prices").succeeded()).contains("no link for next year: 1");
  }

  @Test
  void aLinkFromBeforeYearsKeepsItsDateAndIsAnnouncedButABriefOneIsNot() {
    String reminder = "stop working on Wed 10 Feb 2027, before the year ends: 1-A.";
    db.sql(
        """
        UPDATE class_link SET school_year = NULL, label = NULL, created_at = '2026-07-15T10:00+09',
                              expires_at = '2027-02-10T10:00+09'
        """);
    console.arrange(Classes.add(north.school, "Trip"));
    console.arrange(Links.create(north.school, "Trip", 7));

    assertThat(nextSweep()).singleElement().asString().contains(reminder).doesNotContain("Trip");
    assertThat(teacher.get("/schools/north/links").succeeded())
        .contains(reminder, "Works until 10 Feb 2027, 10:00");
    console.arrange(Links.replace(north.school, north.link, LinkCode.random()));
    assertThat(teacher.get(NOTICES).succeeded()).doesNotContain("stop working on");
  }

  @Test
  void adminsHearOfAYearThatNobodyStartedUnlessTheSchoolIsNew() {
    String reminder = "has not been started here";
    SchoolId fresh = console.addSchool("fresh", "1-A");
    console.arrange(Links.create(fresh, "1-A", YearChoice.NEXT, "", LinkCode.random()));
    clock.set("2027-04-01T00:00+09:00");

    List<String> mails = nextSweep();
    assertThat(mails).singleElement().asString().startsWith(TestConsole.FIRST_ADMIN);
    assertThat(mails.get(0)).contains(reminder);
    assertThat(linkIn(mails.get(0))).isEqualTo("/admin/schools/north/new-year");
    assertThat(admin.get("/admin/schools/north").succeeded()).contains(reminder);
    assertThat(teacher.get(NOTICES).succeeded()).doesNotContain(reminder);

    db.sql("UPDATE school SET started_year = '2027-04-01'");
    assertThat(admin.get("/admin/schools/north").succeeded()).doesNotContain(reminder);
  }
}
