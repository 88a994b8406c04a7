package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.testing.TestFeed.event;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A teacher's word stands until the source changes that row. Then the source's leads, whole. */
class NewerWordTest extends NoticeLifeFixture {
  private static final String KEYED = "key,date,title,body\nlunch,2027-01-21,";
  private static final String KEYLESS = "date,title,body\n2027-01-21,";
  private static final String CURRY = "Curry,\"wheat, milk\"\n";
  private static final String PRAWN = "Fried prawn,\"prawn, egg\"\n";
  private static final String THEIRS = "01-21 Fried prawn: prawn, egg";
  private static final String MINE = "Curry: wheat, milk. Bring a spoon";
  private static final String RACE = event("race", "20270301", "Race");

  private void addANoteAndChangeTheDish(String start, String rest) {
    north.importFile("menu.csv", start + CURRY + rest);
    north.edit("Curry", "body", "wheat, milk. Bring a spoon");
    north.importNextVersion("menu.csv", start + PRAWN + rest);
  }

  @Test
  void aChangedRowLeadsWholeAndTheTeacherIsToldOnceByBannerAndMail() {
    addANoteAndChangeTheDish(KEYED, "");

    assertThat(north.shownTo("1-A")).containsExactly(THEIRS, "01-21 " + OLDER + MINE);
    assertThat(north.isAsked()).isTrue();
    assertThat(mails())
        .singleElement()
        .asString()
        .startsWith("north@example.org")
        .contains("/schools/north/notices/settle")
        .doesNotContain("spoon");
    north.importNextVersion("menu.csv", KEYED + PRAWN + "other,2027-01-22,Udon,wheat");
    assertThat(mails()).isEmpty();
    assertThat(north.isAsked()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "2027-01-22,Udon,wheat\n2027-01-25,Rice,none\n2027-01-26,Stew,milk"})
  void aDishWithNoKeyLeadsWholeAndTheTeacherIsAskedAboutTheNote(String otherDays) {
    addANoteAndChangeTheDish(KEYLESS, otherDays);

    assertThat(north.shownTo("1-A")).startsWith(THEIRS, "01-21 " + OLDER + MINE);
    assertThat(north.isAsked()).isTrue();
  }

  @Test
  void aTeachersEditStandsWhileOnlyOtherRowsChange() {
    north.importFile("menu.csv", KEYLESS + CURRY + "2027-01-22,Udon,");
    north.edit("Curry", "body", "wheat, milk. Bring a spoon");

    north.importNextVersion("menu.csv", KEYLESS + CURRY + "2027-01-22,Soba,");

    assertThat(north.shownTo("1-A")).containsExactly("01-21 " + MINE, "01-22 Soba");
    assertThat(north.isAsked()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"Show only the source's|" + THEIRS, "The teacher's text is right|01-21 " + MINE})
  void oneTapSettlesEitherWayAndTheSameRowDoesNotAskAgain(String tap, String left) {
    addANoteAndChangeTheDish(KEYED, "");

    north.toSettle().press(tap);
    assertThat(north.shownTo("1-A")).containsExactly(left);

    north.importNextVersion("menu.csv", KEYED + PRAWN + "other,2027-01-22,Udon,");
    assertThat(north.shownTo("1-A")).containsExactly(left, "01-22 Udon");
    assertThat(north.isAsked()).isFalse();
    assertThat(mails()).isEmpty();
  }

  @Test
  void neitherASecondTapNorAColleaguesOldPageChangesWhatWasSettled() {
    addANoteAndChangeTheDish(KEYED, "");
    Tab mine = north.toSettle();
    Tab colleagues = north.colleagueOpens("notices/settle");

    mine.press("Show only the source's");
    mine.press("Show only the source's");
    colleagues.pressInVain("The teacher's text is right");

    assertThat(north.shownTo("1-A")).containsExactly(THEIRS);
  }

  @Test
  void aFurtherChangeAfterSettlingIsMailedAgain() {
    addANoteAndChangeTheDish(KEYED, "");
    assertThat(mails()).hasSize(1);
    north.toSettle().press("The teacher's text is right");

    north.importNextVersion("menu.csv", KEYED + "Soba,buckwheat");

    assertThat(north.shownTo("1-A"))
        .containsExactly("01-21 Soba: buckwheat", "01-21 " + OLDER + MINE);
    assertThat(mails()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {KEYED, KEYLESS})
  void anUndoGivesTheTeachersTextBack(String start) {
    addANoteAndChangeTheDish(start, "");

    north.source("menu.csv").press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly("01-21 " + MINE);
    assertThat(north.isAsked()).isFalse();
  }

  @Test
  void anUndoGivesTheTeachersTextBackAfterTwoChanges() {
    addANoteAndChangeTheDish(KEYED, "");
    north.importNextVersion("menu.csv", KEYED + "Soba,buckwheat");

    run("source", "undo", "north", "menu.csv");
    assertThat(north.shownTo("1-A")).containsExactly(THEIRS, "01-21 " + OLDER + MINE);

    run("source", "undo", "north", "menu.csv");
    assertThat(north.shownTo("1-A")).containsExactly("01-21 " + MINE);
  }

  private void correctTheTripAndMoveIt() {
    feed.publish(event("trip", "20270218", "Trip"));
    north.subscribe();
    north.correct("Trip", "first", "2027-02-19");
    feed.publish(event("trip", "20270221", "Trip"));
    sweep();
  }

  @Test
  void aCalendarsNewDayLeadsATeachersEarlierCorrection() {
    correctTheTripAndMoveIt();

    assertThat(north.shownTo("1-A"))
        .containsExactly("02-21 Trip", "02-19 " + OLDER + "Correction: Trip");
    assertThat(north.read("1-A", "/api/notices", "notices").get(0).getAsJsonArray("correctedBy"))
        .isEmpty();
    assertThat(north.isAsked()).isTrue();
    assertThat(mails()).singleElement().asString().startsWith("north@example.org");
    assertThat(mails()).isEmpty();

    north.toSettle().press("Show only the source's");
    assertThat(north.shownTo("1-A")).containsExactly("02-21 Trip");
  }

  @Test
  void aCorrectionThatWasKeptIsOvertakenAndMailedAgainWhenTheCalendarMovesOn() {
    correctTheTripAndMoveIt();
    assertThat(mails()).hasSize(1);
    north.toSettle().press("The teacher's text is right");
    assertThat(north.shownTo("1-A"))
        .containsExactlyInAnyOrder("02-21 Trip", "02-19 Correction: Trip");

    feed.publish(event("trip", "20270225", "Trip"));
    sweep();

    assertThat(north.shownTo("1-A"))
        .containsExactly("02-25 Trip", "02-19 " + OLDER + "Correction: Trip");
    assertThat(mails()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"Show it again,true", "Keep it withdrawn,false"})
  void aWithdrawnEventThatMovesReturnsOnlyWhenATeacherSaysSo(String tap, boolean returns) {
    feed.publish(event("trip", "20270218", "Trip"), RACE);
    north.subscribe();
    north.withdraw("Trip");
    assertThat(mails()).isEmpty();

    feed.publish(event("trip", "20270225", "Trip"), RACE);
    sweep();
    assertThat(north.shownTo("1-A")).containsExactly("03-01 Race");
    assertThat(north.isAsked()).isTrue();
    assertThat(mails()).hasSize(1);

    north.toSettle().press(tap);
    sweep();
    assertThat(north.shownTo("1-A"))
        .isEqualTo(returns ? List.of("02-25 Trip", "03-01 Race") : List.of("03-01 Race"));
    assertThat(north.isAsked()).isFalse();
  }

  @Test
  void aWithdrawnEventThatIsGivenANewDayAfterItsOldOneHasPassedIsAskedAbout() {
    feed.publish(event("trip", "20270121", "Trip"), RACE);
    north.subscribe();
    north.withdraw("Trip");
    travelTo("2027-01-25");
    sweep();

    feed.publish(event("trip", "20270225", "Trip"), RACE);
    sweep();

    assertThat(north.shownTo("1-A")).containsExactly("03-01 Race");
    assertThat(north.toSettle().texts(".conflict h2")).containsExactly("Trip");
  }

  @Test
  void aWithdrawnRowWithNoKeyThatMovesIsAskedAboutAndTheImportSaysSo() {
    north.importFile("plan.csv", "date,title\n2027-03-01,Race\n2027-02-18,Trip");
    north.withdraw("Trip");

    Tab done = north.importNextVersion("plan.csv", "date,title\n2027-03-01,Race\n2027-02-25,Trip");

    assertThat(north.shownTo("1-A")).containsExactly("03-01 Race");
    assertThat(done.all("a[href$=/notices/settle]")).isNotEmpty();
    assertThat(north.toSettle().texts(".conflict h2")).containsExactly("Trip");
  }

  @ParameterizedTest
  @ValueSource(strings = {KEYED, KEYLESS})
  void anImportedRowThatBringsBackPersonalDetailsWaits(String start) {
    north.importFile("plan.csv", start + "Trip,At 8. Call " + PHONE);
    north.edit("Trip", "body", "At 8");

    north.importNextVersion("plan.csv", start + "Trip,At 9. Call " + PHONE);
    assertThat(north.shownTo("1-A")).containsExactly("01-21 Trip: At 8");
    assertThat(north.isAsked()).isTrue();

    north.toSettle().press("Keep the teacher's");
    north.importNextVersion("plan.csv", start + "Trip,At 10. Call " + PHONE);
    assertThat(north.shownTo("1-A")).containsExactly("01-21 Trip: At 8");

    north.toSettle().press("Use the source's");
    assertThat(north.shownTo("1-A")).containsExactly("01-21 Trip: At 10. Call " + PHONE);
  }

  @Test
  void personalDetailsWaitThoughAVersionBetweenLackedThemAndIsUndone() {
    north.importFile("plan.csv", KEYED + "Trip,At 8. Call " + PHONE);
    north.edit("Trip", "body", "At 8");
    north.importNextVersion("plan.csv", KEYED + "Trip,At 9");

    north.source("plan.csv").press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly("01-21 Trip: At 8");
  }

  @Test
  void aSubscribedRowThatBringsBackPersonalDetailsWaits() {
    feed.publish(RACE, event("trip", "20270218", "Trip") + "DESCRIPTION:Call " + PHONE + "\r\n");
    north.subscribe();
    assertThat(north.shownTo("1-A")).containsExactly("03-01 Race");
    north.source("Calendar").tick("Trip").press("Publish");
    north.edit("Trip", "body", "Ask the office");

    feed.publish(RACE, event("trip", "20270219", "Trip") + "DESCRIPTION:Call " + PHONE + "\r\n");
    sweep();

    assertThat(north.shownTo("1-A")).containsExactly("02-18 Trip: Ask the office", "03-01 Race");
    assertThat(north.toSettle().text()).contains("bring back personal details", PHONE);
    assertThat(north.isAsked()).isTrue();
  }
}
