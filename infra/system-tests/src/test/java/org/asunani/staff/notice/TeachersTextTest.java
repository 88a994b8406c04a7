package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.testing.TestFeed.event;

import java.util.List;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.school.setup.ClassPages;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a teacher wrote or withdrew is neither lost, nor revived, nor given to other students. */
class TeachersTextTest extends NoticeLifeFixture {
  private static final String KEYED = "key,date,title,body,class\n";
  private static final String RACE = event("race", "20270301", "Race");

  @Test
  void aFileImportedAnewGivesItsOwnWordsAndNotAWithdrawnEdit() {
    String file = "date,title,body\n2027-01-21,Trip,At 8";
    north.importFile("p.csv", file);
    north.edit("Trip", "body", "Wrong");
    north.withdraw("Trip");
    run("source", "remove", "north", "p.csv");

    north.importFile("p.csv", file);

    assertThat(north.shownTo("1-A")).containsExactly("01-21 Trip: At 8");
  }

  @Test
  void whatATeacherWithdrewStaysAwayWhenTheBoardPublishesItAgain() {
    feed.publish(event("trip", "20270218", "Trip"), RACE);
    run("source", "add", "--all", "City", "--url", feed.url());
    north.edit("Trip", "body", "Wrong");
    north.withdraw("Trip");

    run("source", "remove", "--all", "City");
    feed.publish(event("trip", "20270218", "Trip") + "DESCRIPTION:At 9\r\n", RACE);
    run("source", "add", "--all", "City", "--url", feed.url());

    assertThat(north.shownTo("1-A")).containsExactly("03-01 Race");
  }

  @Test
  void aWithdrawnRowThatLeavesItsSheetAndReturnsOnAnotherDayIsAskedAbout() {
    String rest = "date,title\n2027-03-01,Race\n2027-03-02,Play\n";
    feed.answer(200, rest + "2027-02-18,Trip");
    north.subscribe();
    north.withdraw("Trip");
    feed.answer(200, rest);
    sweep();

    feed.answer(200, rest + "2027-02-19,Trip");
    sweep();

    assertThat(north.shownTo("1-A")).containsExactly("03-01 Race", "03-02 Play");
    north.toSettle().press("Show it again");
    assertThat(north.shownTo("1-A")).contains("02-19 Trip");
  }

  @Test
  void anUndoGivesAnEditBackToTheClassThatItWasFor() {
    north.importFile("p.csv", KEYED + "t,2027-01-21,Trip,At 8,");
    north.edit("Trip", "audience", "1-A", "body", "Ours at 8");
    north.importNextVersion("p.csv", KEYED + "t,2027-01-21,Trip,At 8,1-B");
    assertThat(north.shownTo("1-B")).containsExactly("01-21 Trip: At 8");

    north.source("p.csv").press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly("01-21 Trip: Ours at 8");
    assertThat(north.shownTo("1-B")).isEmpty();
  }

  @Test
  void anEditThatLeadsAgainIsNotWidenedWithItsRow() {
    north.importFile("p.csv", KEYED + "t,2027-01-21,Trip,At 8,1-A");
    north.edit("Trip", "body", "Ours at 8");
    north.importNextVersion("p.csv", KEYED + "t,2027-01-21,Trip,At 8,");

    north.toSettle().press("The teacher's text is right");

    assertThat(north.shownTo("1-A")).containsExactly("01-21 Trip: Ours at 8");
    assertThat(north.shownTo("2-A")).isEmpty();
  }

  @Test
  void aWaitingTextIsTakenWithItsAudience() {
    north.importFile("p.csv", KEYED + "t,2027-01-21,Trip,At 8. Call " + PHONE + ",");
    north.edit("Trip", "body", "At 8");
    north.importNextVersion("p.csv", KEYED + "t,2027-01-21,Trip,At 9. Call " + PHONE + ",1-B");

    north.toSettle().press("Use the source's");

    assertThat(north.shownTo("1-B")).containsExactly("01-21 Trip: At 9. Call " + PHONE);
    assertThat(north.shownTo("1-A")).isEmpty();
  }

  @Test
  void aSecondEditThatTheFirstDisplacesIsKeptAmongTheWithdrawn() {
    north.importFile("p.csv", KEYED + "t,2027-01-21,Curry,wheat,");
    north.edit("Curry", "body", "wheat. Bring a spoon");
    north.importNextVersion("p.csv", KEYED + "t,2027-01-21,Prawn,prawn,");
    north.edit("Prawn", "body", "prawn and egg");

    north.toSettle().press("The teacher's text is right");

    assertThat(north.shownTo("1-A")).containsExactly("01-21 Curry: wheat. Bring a spoon");
    assertThat(north.open("notices?past=yes").text()).contains("prawn and egg");
  }

  @Test
  void anEditOutlastsTheUndoOfAVersionThatAgreedWithIt() {
    north.importFile("p.csv", KEYED + "t,2027-01-21,Lunch,wheat,");
    north.edit("Lunch", "body", "wheat and egg");
    north.importNextVersion("p.csv", KEYED + "t,2027-01-21,Lunch,wheat and egg,");
    north.importNextVersion("p.csv", KEYED + "t,2027-01-21,Lunch,wheat and egg. Hot,");
    assertThat(north.isAsked()).isFalse();

    north.source("p.csv").press("Undo");
    north.source("p.csv").press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly("01-21 Lunch: wheat and egg");
  }

  @Test
  void detailsThatLeftAFeedWaitWhenTheyReturn() {
    String trip = event("trip", "20270218", "Trip") + "DESCRIPTION:";
    feed.publish(RACE, trip + "Call " + PHONE + "\r\n");
    north.subscribe();
    north.source("Calendar").tick("Trip").press("Publish");
    north.edit("Trip", "body", "Ask the office");
    feed.publish(RACE, trip + "At 9\r\n");
    sweep();

    feed.publish(RACE, trip + "At 9. Call " + PHONE + "\r\n");
    sweep();

    assertThat(north.shownTo("1-A"))
        .contains("02-18 Trip: At 9")
        .noneMatch(it -> it.contains(PHONE));
    assertThat(north.source("Calendar").text()).contains("wait for you");
  }

  @Test
  void lastYearsEditIsNotOfferedToThisYearsClass() {
    String file = KEYED + "r,,Room,Second floor,1-A";
    north.importFile("p.csv", file);
    north.edit("Room", "body", "The monitors are group 3");
    travelTo("2027-04-05");

    north.importNextVersion("p.csv", file);

    assertThat(north.shownTo("1-A")).containsExactly("Room: Second floor");
    assertThat(north.isAsked()).isFalse();
  }

  @Test
  void aSourcesLastDayDoesNotCutOffAPostponement() {
    String header = "key,date,title,until\n";
    north.importFile("p.csv", header + "t,2027-01-21,Trip,2027-01-21");
    north.correct("Trip", "title", "Put off", "first", "2027-02-10", "until", "2027-02-10");

    north.importNextVersion("p.csv", header + "t,2027-01-21,Trip,2027-01-22");
    travelTo("2027-01-25");

    assertThat(north.read("1-A", "/api/notices", "notices").toString()).contains("Put off");
  }

  @Test
  void restoringANoticeLeavesTheCorrectionWhoseImportWasUndone() {
    north.write("遠足", "first", "2027-01-21", "body", "8時");
    north
        .preview("n.csv", "date,title,body\n2027-01-21,【訂正】遠足,9時")
        .tick("corrects")
        .press("Import them");
    north.source("n.csv").press("Undo");
    north.withdraw("遠足");

    north
        .open("notices?past=yes")
        .in("article:has(h2:matches(^遠足$))", "")
        .press("Restore")
        .press("Restore");

    assertThat(north.shownTo("1-A")).containsExactly("01-21 遠足: 8時");
  }

  @Test
  void aFeedThatAgreedWithAnEditStillLeadsWhenItGoesBack() {
    feed.publish(event("trip", "20270121", "Trip"));
    north.subscribe();
    north.edit("Trip", "first", "2027-01-22");
    feed.publish(event("trip", "20270122", "Trip"));
    sweep();

    feed.publish(event("trip", "20270121", "Trip"));
    sweep();

    assertThat(north.shownTo("1-A")).containsExactly("01-21 Trip");
  }

  @Test
  void aCorrectionThatWentWithItsSourceIsRestoredWithItsOriginal() {
    north
        .preview("n.csv", "date,title,body\n2027-01-21,遠足,8時\n2027-01-21,【訂正】遠足,9時")
        .tick("corrects")
        .press("Import them");
    run("source", "remove", "north", "n.csv");

    north
        .open("notices?past=yes")
        .in("article:has(h2:matches(^遠足$))", "")
        .press("Restore")
        .press("Restore");

    assertThat(north.shownTo("1-A")).containsExactly("01-21 【訂正】遠足: 9時", "01-21 遠足: 8時");
  }

  @Test
  void aCorrectionOfTheSourcesNewTextStaysWithItsClassWhenTheOldEditLeadsAgain() {
    north.importFile("p.csv", KEYED + "t,,Trip,At 8,1-A");
    north.edit("Trip", "title", "Our trip");
    north.importNextVersion("p.csv", KEYED + "t,,Trip,At 8,1-B");
    north.correct("Trip", "title", "Note", "body", "1-B meets at 7");

    north.toSettle().press("The teacher's text is right");

    assertThat(north.shownTo("1-A")).containsExactly("Our trip: At 8");
    assertThat(north.shownTo("1-B")).containsExactly("Note: 1-B meets at 7");
  }

  @Test
  void aSourcesLastDayDoesNotCutOffAnEditThatPutTheEventOff() {
    String header = "key,date,title,until\n";
    north.importFile("p.csv", header + "t,2027-01-21,Trip,2027-01-21");
    north.edit("Trip", "first", "2027-02-10", "until", "2027-02-10");

    north.importNextVersion("p.csv", header + "t,2027-01-21,Trip,2027-01-22");
    travelTo("2027-01-25");

    assertThat(north.shownTo("1-A")).containsExactly("02-10 Trip");
  }

  @Test
  void anOvertakenTextEndsWhenItsRowBeginsAgainInTheNewYear() {
    north.importFile("p.csv", KEYED + "g,,Gate,North,");
    north.edit("Gate", "body", "North at 8");
    north.importNextVersion("p.csv", KEYED + "g,,Gate,South,1-A");
    travelTo("2027-04-05");

    north.importNextVersion("p.csv", KEYED + "g,,Gate,South,1-A");

    assertThat(north.shownTo("1-A")).containsExactly("Gate: South");
  }

  @Test
  void aWholeSchoolsRowThatWasNarrowedAndWithdrawnStaysAwayInTheNewYear() {
    north.importFile("p.csv", KEYED + "g,,Gate,North,");
    north.edit("Gate", "audience", "1-A");
    north.withdraw("Gate");
    travelTo("2027-04-05");
    run("school", "new-year", "north");

    north.importNextVersion("p.csv", KEYED + "g,,Gate,South,");

    assertThat(north.shownTo("1-A")).isEmpty();
  }

  @Test
  void detailsWaitAlsoAfterTheSourceHadTakenThemOutToo() {
    String first = KEYED + "t,,Trip,Call " + PHONE + ",";
    north.importFile("p.csv", first);
    north.edit("Trip", "body", "Ask the office");
    north.importNextVersion("p.csv", KEYED + "t,,Trip,Ask the office,");

    north.importNextVersion("p.csv", KEYED + "t,,Trip,Call " + PHONE + ". Bring lunch,");

    assertThat(north.shownTo("1-A")).containsExactly("Trip: Ask the office");
    assertThat(north.isAsked()).isTrue();
  }

  @Test
  void undoingAVersionThatAgreedLeavesALaterEditInTheLead() {
    north.importFile("p.csv", KEYED + "t,,Lunch,wheat,");
    north.edit("Lunch", "body", "rice");
    north.importNextVersion("p.csv", KEYED + "t,,Lunch,rice,");
    north.edit("Lunch", "body", "rice and egg");

    north.source("p.csv").press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly("Lunch: rice and egg");
    assertThat(north.isAsked()).isFalse();
  }

  @Test
  void anUndoDoesNotBringBackAnEditThatTheSourceHasSinceGoneBackOn() {
    north.importFile("p.csv", KEYED + "t,,Lunch,wheat,");
    north.edit("Lunch", "body", "rice");
    for (String body : List.of("rice", "wheat", "oops")) {
      north.importNextVersion("p.csv", KEYED + "t,,Lunch," + body + ",");
    }

    north.source("p.csv").press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly("Lunch: wheat");
  }

  @Test
  void aWithdrawalDoesNotPassToAnotherEventOfTheBoardsWithThatKey() {
    north.importFile("p.csv", KEYED + "1,2027-01-21,Trip,,");
    north.withdraw("Trip");
    run("source", "remove", "north", "p.csv");
    feed.answer(200, KEYED + "1,2027-01-22,Snow,,");

    run("source", "add", "--all", "City", "--url", feed.url());

    assertThat(north.shownTo("1-A")).containsExactly("01-22 Snow");
  }

  @Test
  void anUndoDoesNotBringBackAnEditThatTheTeacherGaveUp() {
    String first = KEYED + "t,,Trip,Call " + PHONE + ",";
    north.importFile("p.csv", first);
    north.edit("Trip", "body", "Ask the office");
    north.importNextVersion("p.csv", KEYED + "t,,Trip,Ask the office,");
    north.importNextVersion("p.csv", first);
    north.toSettle().press("Use the source's text");
    north.importNextVersion("p.csv", KEYED + "t,,Trip,Oops,");

    north.source("p.csv").press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly("Trip: Call " + PHONE);
  }

  @Test
  void undoingAVersionThatAgreedForAnotherClassLetsTheCorrectionLeadAgain() {
    north.importFile("p.csv", KEYED + "t,,Lunch,wheat,1-A");
    north.edit("Lunch", "body", "rice");
    north.correct("Lunch", "title", "Note", "body", "and egg");
    north.importNextVersion("p.csv", KEYED + "t,,Lunch,rice,1-B");

    north.source("p.csv").press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly("Note: and egg", "Lunch: rice");
    assertThat(north.isAsked()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1-A", "1-B"})
  void undoingAVersionThatAgreedDoesNotWidenTheEdit(String audience) {
    north.importFile("p.csv", KEYED + "t,,Lunch,wheat,");
    north.edit("Lunch", "audience", "1-A", "body", "rice");
    north.importNextVersion("p.csv", KEYED + "t,,Lunch,rice," + audience);

    north.source("p.csv").press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly("Lunch: rice");
    assertThat(north.shownTo("1-B")).isEmpty();
  }

  @Test
  void aQuestionThatAnEditSettledStaysSettledAfterTheNextEdit() {
    north.importFile("p.csv", KEYED + "t,,Trip,Call " + PHONE + ",");
    north.edit("Trip", "body", "Ask the office");
    north.importNextVersion("p.csv", KEYED + "t,,Trip,Now call " + PHONE + ",");
    north
        .notice("Trip")
        .follow("Edit")
        .fill("body", "Now call " + PHONE)
        .pressInVain("Save")
        .tick("I have checked")
        .press("Save");

    north.edit("Trip", "body", "Ask us");

    assertThat(north.isAsked()).isFalse();
  }

  @Test
  void aCorrectionThatItsSourceHadRetractedIsNotRestoredWithItsOriginal() {
    String original = "date,title,body\n2027-01-21,遠足,8時";
    north
        .preview("n.csv", original + "\n2027-01-21,【訂正】遠足,9時")
        .tick("corrects")
        .press("Import them");
    north.correct("【訂正】遠足", "title", "再訂正", "body", "10時");
    north.importNextVersion("n.csv", original);
    sweep();
    run("source", "remove", "north", "n.csv");

    north
        .open("notices?past=yes")
        .in("article:has(h2:matches(^遠足$))", "")
        .press("Restore")
        .press("Restore");

    assertThat(north.shownTo("1-A")).containsExactly("01-21 遠足: 8時");
  }

  @Test
  void removingAClassNamesTheOtherClassesTextThatEndsWithIt() {
    north.importFile("p.csv", KEYED + "t,,Trip,At 8,1-A");
    north.edit("Trip", "title", "Our trip");
    north.importNextVersion("p.csv", KEYED + "t,,Trip,At 8,1-B");

    Tab page =
        Tab.open(console.hire(Role.ADMIN, null), ClassPages.href(new SchoolId("north"), "1-B"));

    assertThat(page.in("#retire", "").text()).contains("1-A Our trip");
  }

  @Test
  void anUndoFindsAnAgreedEditAfterItsClassWasRenamed() {
    north.importFile("p.csv", KEYED + "t,,Lunch,wheat,1-A");
    north.edit("Lunch", "body", "rice");
    north.importNextVersion("p.csv", KEYED + "t,,Lunch,rice,1-A");
    run("class", "rename", "north", "1-A", "1-C");

    north.source("p.csv").press("Undo");

    assertThat(north.shownTo("1-C")).containsExactly("Lunch: rice");
  }

  @ParameterizedTest
  @ValueSource(strings = {"t,2027-01-21,Trip,At 9,", "t,2027-04-08,Trip,At 9,1-A"})
  void anErasedNoticeStaysAwayWhenItsRowGoesToTheWholeSchoolOrToNextYear(String row) {
    north.importFile("p.csv", KEYED + "t,2027-01-21,Trip,At 8,1-A");
    north.withdraw("Trip");
    north.open("notices?past=yes").in("article", "Trip").press("Erase").press("Erase");

    north.importNextVersion("p.csv", KEYED + row);

    assertThat(north.open("notices").texts("article h2")).isEmpty();
    assertThat(north.shownTo("1-A")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theBoardsUndoDoesNotGiveLastYearsRowToThisYearsClass(boolean yearWasStarted) {
    feed.answer(200, KEYED + "t,,Trip,At 8,1-A\ns,,Same,,1-A");
    run("source", "add", "--all", "City", "--url", feed.url());
    feed.answer(200, KEYED + "t,,Trip,At 9,1-A\ns,,Same,,1-A");
    run("source", "refresh", "--all", "City");
    travelTo("2027-04-05");
    if (yearWasStarted) {
      run("school", "new-year", "north");
    }

    run("source", "undo", "--all", "City");

    assertThat(north.shownTo("1-A")).isEmpty();
  }

  @Test
  void aTeacherIsAskedWhenTheBoardsUndoTakesAwayARowThatTheyEdited() {
    feed.answer(200, KEYED + "g,,Gate,North,");
    run("source", "add", "--all", "City", "--url", feed.url());
    feed.answer(200, KEYED + "g,,Gate,North,\nt,,Trip,At 8,");
    run("source", "refresh", "--all", "City");
    north.edit("Trip", "body", "By bus");

    run("source", "undo", "--all", "City");

    assertThat(north.shownTo("1-A")).containsExactly("Gate: North");
    assertThat(north.isAsked()).isTrue();
  }
}
