package org.asunani.staff.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.staff.base.write.Role.FINANCE;
import static org.asunani.staff.base.write.Role.SAFEGUARDING;
import static org.asunani.staff.base.write.Role.TEACHER;
import static org.asunani.testing.TestConsole.FIRST_ADMIN;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.asunani.school.SchoolId;
import org.asunani.staff.MailFixture;
import org.asunani.staff.Routes;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.Route;
import org.asunani.staff.safeguarding.HelpCalls;
import org.asunani.staff.school.member.Members;
import org.asunani.testing.ConsoleUser;
import org.junit.jupiter.api.Test;

/**
 * A call for help or an alert reaches whoever has the role, or else admins know that it has not.
 */
class ReachingStaffTest extends MailFixture {
  private static final String NURSE = "nurse@example.org";
  private static final String SUCCESSOR = "successor@example.org";
  private static final String UNSEEN = "has not been seen yet";
  private static final String WAITING = "A call for help is waiting";
  private static final String[] DETAILS = {"1-A", "abuse", "虐待", "20:00"};

  @Test
  void mailThatWasHeldUpGoesToThoseWhoHaveTheRoleWhenItIsSent() {
    console.hire(NURSE, SAFEGUARDING, north.school);
    console.hire("old-finance@example.org", FINANCE, null);
    north.callForHelp("abuse");
    north.spend(4000);
    server.refusals.put(NURSE, "451 try later");
    server.refusals.put("old-finance@example.org", "451 try later");
    assertThat(nextSweep()).isEmpty();

    server.refusals.clear();
    replace(NURSE, SUCCESSOR, SAFEGUARDING, north.school);
    replace("old-finance@example.org", "finance@example.org", FINANCE, null);

    assertThat(recipients(nextSweep())).containsExactly(SUCCESSOR, "finance@example.org");
    assertThat(nextSweep()).isEmpty();
    console.hire("late-finance@example.org", FINANCE, null);
    assertThat(nextSweep()).isEmpty();
  }

  @Test
  void aRoleThatIsLostWhileTheSweepConnectsGetsNoMail() {
    console.hire(NURSE, SAFEGUARDING, north.school);
    north.callForHelp("abuse");
    server.onConnect = () -> db.sql("DELETE FROM staff_member");

    assertThat(recipients(nextSweep())).containsExactly(FIRST_ADMIN);
  }

  @Test
  void whatWasLeftUnmailedGoesToThePresentHolders() {
    north.spend(4000);
    north.spend(1000);
    north.callForHelp("abuse");
    db.sql("UPDATE alert SET mailed_at = raised_at WHERE kind = 'spend_80'");
    console.hire(NURSE, SAFEGUARDING, north.school);
    console.hire("finance@example.org", FINANCE, null);

    List<String> mails = nextSweep();

    assertThat(recipients(mails)).containsExactly(NURSE, "finance@example.org");
    assertThat(mails.get(0)).contains("class 1-A: abuse");
    assertThat(mails.get(1)).contains("is reached").doesNotContain("80%");
    assertThat(nextSweep()).isEmpty();
  }

  @Test
  void aRefusedAddressIsShownAndMailedToAdminsUntilItIsReplaced() {
    console.hire(NURSE, SAFEGUARDING, north.school);
    server.refusals.put(NURSE, "550 no such user");
    north.callForHelp("abuse");

    assertThat(nextSweep())
        .singleElement()
        .asString()
        .startsWith(FIRST_ADMIN)
        .contains(WAITING, "refuses mail to " + NURSE, CONSOLE + "/admin/schools/north")
        .doesNotContain(DETAILS);
    assertThat(nextSweep()).isEmpty();
    assertThat(adminSees()).contains(WAITING, "School north", NURSE).doesNotContain(DETAILS);

    replace(NURSE, SUCCESSOR, SAFEGUARDING, north.school);
    assertThat(adminSees()).doesNotContain(NURSE);
    assertThat(recipients(nextSweep())).containsExactly(SUCCESSOR);
    assertThat(adminSees()).doesNotContain(WAITING, "refuses mail");
  }

  @Test
  void whereAColleagueWasReachedAdminsHearOnlyOfTheAddress() {
    console.hire(NURSE, SAFEGUARDING, north.school);
    console.hire(SUCCESSOR, SAFEGUARDING, north.school);
    server.refusals.put(NURSE, "550 no such user");
    north.callForHelp("abuse");

    List<String> mails = nextSweep();
    assertThat(recipients(mails)).containsExactly(SUCCESSOR, FIRST_ADMIN);
    assertThat(List.of(mails.get(1), adminSees()))
        .allSatisfy(told -> assertThat(told).contains(NURSE).doesNotContain("all for help"));

    server.refusals.clear();
    assertThat(recipients(nextSweep())).containsExactly(NURSE);
    assertThat(adminSees()).doesNotContain(NURSE);
  }

  @Test
  void aRefusedFinanceAddressIsReportedAndTriedForAWeek() {
    console.hire("finance@example.org", FINANCE, null);
    server.refusals.put("finance@example.org", "550 no such user");
    north.spend(4000);

    assertThat(nextSweep())
        .singleElement()
        .asString()
        .startsWith(FIRST_ADMIN)
        .contains("finance@example.org (Finance)", CONSOLE + "/admin/staff")
        .doesNotContain("¥");
    clock.advance(Duration.ofDays(7));
    server.refusals.clear();
    assertThat(nextSweep()).isEmpty();
  }

  @Test
  void whoeverGetsTheRoleIsMailedTheUnseenCallsHoweverOld() {
    north.callForHelp("eating");
    seeAll();
    north.callForHelp("abuse");
    assertThat(adminSees()).contains("nobody there has the Safeguarding role");
    assertThat(recipients(nextSweep())).containsExactly(FIRST_ADMIN);
    clock.advance(Duration.ofDays(20));

    console.hire(NURSE, SAFEGUARDING, north.school);
    assertThat(nextSweep())
        .singleElement()
        .asString()
        .startsWith(NURSE)
        .contains("class 1-A: abuse")
        .doesNotContain("1-A: eating");
    assertThat(adminSees()).doesNotContain(WAITING);

    console.hire(SUCCESSOR, SAFEGUARDING, north.school);
    assertThat(recipients(nextSweep())).containsExactly(SUCCESSOR);
  }

  @Test
  void adminsAreToldAgainWhenTheRoleFallsVacantAgain() {
    north.callForHelp("abuse");
    assertThat(recipients(nextSweep())).containsExactly(FIRST_ADMIN);
    console.hire(NURSE, SAFEGUARDING, north.school);
    assertThat(recipients(nextSweep())).containsExactly(NURSE);

    console.arrange(Members.remove(new Members.Member(NURSE, SAFEGUARDING, north.school)));

    assertThat(recipients(nextSweep())).containsExactly(FIRST_ADMIN);
  }

  @Test
  void withNoMailServerAdminsSeeThatAndTheCallIsMailedOnceThereIsOne() {
    console.hire(NURSE, SAFEGUARDING, north.school);
    sweep();
    assertThat(admin.get("/admin/schools").body()).contains("Mail is not set up");
    assertThat(adminSees()).doesNotContain(WAITING);

    north.callForHelp("abuse");
    assertThat(adminSees()).contains(WAITING, "mail is not set up").doesNotContain(DETAILS);

    assertThat(recipients(nextSweep())).containsExactly(NURSE);
    assertThat(admin.get("/admin/schools").body()).doesNotContain(WAITING, "not set up");
  }

  @Test
  void adminsLearnOfACallOnlyIfTheSweepHasNotMailedItInTime() {
    console.hire(NURSE, SAFEGUARDING, north.school);
    nextSweep();
    north.callForHelp("abuse");

    clock.advance(Duration.ofMinutes(14));
    assertThat(adminSees()).doesNotContain(WAITING);
    clock.advance(Duration.ofMinutes(1));
    assertThat(adminSees()).contains(WAITING);
  }

  @Test
  void aRepeatBringsAReminderAtOnceAndThenAtMostEveryQuarterOfAnHour() {
    console.hire(NURSE, SAFEGUARDING, north.school);
    List<Integer> mailed = new ArrayList<>();
    for (int sweep = 0; sweep < 6; sweep++) {
      north.callForHelp("self_harm");
      mailed.add(nextSweep().size());
    }
    assertThat(mailed).containsExactly(1, 1, 0, 0, 1, 0);

    // The last repeat is not forgotten for having come too soon.
    assertThat(nextSweep()).isEmpty();
    assertThat(nextSweep()).singleElement().asString().contains("6 times", "another student");

    north.callForHelp("abuse");
    assertThat(nextSweep()).singleElement().asString().contains("1-A: abuse");
    north.callForHelp("abuse");
    seeAll();
    clock.advance(Duration.ofHours(1));
    assertThat(nextSweep()).isEmpty();
  }

  @Test
  void theMailLeadsATeacherToTheCallAndEveryPageShowsItUntilItIsSeen() {
    console.hire(NURSE, TEACHER, north.school);
    console.hire(NURSE, FINANCE, null);
    ConsoleUser nurse = console.hire(NURSE, SAFEGUARDING, north.school);
    north.callForHelp("abuse");

    assertThat(nurse.get(linkIn(nextSweep().get(0))).succeeded()).contains("1-A · abuse");
    List<String> pages =
        Routes.all().stream()
            .filter(route -> route.kind() == Route.Kind.PAGE)
            .map(route -> nurse.get(route.path().replace("{school}", "north")))
            .filter(page -> page.header("Content-Type").startsWith("text/html"))
            .map(ConsoleUser.Response::body)
            .toList();
    assertThat(pages)
        .hasSizeGreaterThan(15)
        .allSatisfy(
            page -> assertThat(page).contains(UNSEEN, "Open the calls of School north (1)"));
    assertThat(console.hire(TEACHER, north.school).get("/schools/north/notices").succeeded())
        .doesNotContain(UNSEEN);
    assertThat(
            console
                .hire(SAFEGUARDING, console.addSchool("south"))
                .get("/schools/south/help")
                .succeeded())
        .doesNotContain(UNSEEN, "north");
    assertThat(adminSees()).doesNotContain(UNSEEN, WAITING);

    seeAll();
    assertThat(nurse.get("/schools/north/notices").succeeded()).doesNotContain(UNSEEN);
  }

  @Test
  void aLockedCallIsStillMailedOnce() throws SQLException {
    console.hire(NURSE, SAFEGUARDING, north.school);
    north.callForHelp("abuse");
    try (Connection stuck = DriverManager.getConnection(db.superuserUrl())) {
      stuck.setAutoCommit(false);
      stuck.createStatement().execute("SELECT FROM help_call FOR UPDATE");

      assertThat(recipients(nextSweep())).containsExactly(NURSE);
      assertThat(nextSweep()).isEmpty();
    }
  }

  private String adminSees() {
    return text(admin.get("/admin/staff").succeeded());
  }

  private void replace(String before, String after, Role role, SchoolId school) {
    console.arrange(Members.remove(new Members.Member(before, role, school)));
    console.hire(after, role, school);
  }

  private void seeAll() {
    for (var call :
        console.database().read(north.school, tx -> HelpCalls.unseen(tx, north.school))) {
      console.arrange(HelpCalls.markSeen(north.school, call.id(), call.times()));
    }
  }
}
