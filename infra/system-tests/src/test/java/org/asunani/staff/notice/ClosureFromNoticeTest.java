package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.testing.TestFeed.event;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A closure is decided once, by a person, whatever then becomes of its notice's words. */
class ClosureFromNoticeTest extends NoticeLifeFixture {
  private static final String THURSDAY = "01-21 to 01-21";

  @ParameterizedTest
  @CsvSource({"臨時休校,臨時休校のお知らせ", "School closed,About Thursday"})
  void aClosureStandsWhenItsNoticeIsRewordedByHand(String title, String reworded) {
    north.write(title, "first", "2027-01-21");
    assertThat(north.daysOff("1-A")).isEmpty();
    takeTheOffer();

    north.edit(title, "title", reworded);

    assertThat(north.shownTo("1-A")).containsExactly("01-21 " + reworded);
    assertThat(north.daysOff("1-A")).containsExactly(THURSDAY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"key,date,title\nk,2027-01-21,", "date,title\n2027-01-21,"})
  void aClosureStandsWhenItsFileRewordsItAndWhenThatIsUndone(String upToTheTitle) {
    Tab preview = north.preview("plan.csv", upToTheTitle + "臨時休校");
    assertThat(preview.all("#offers [checked]")).isEmpty();
    preview.tick("臨時休校").press("Import them");

    north.importNextVersion("plan.csv", upToTheTitle + "臨時休校のお知らせ");
    assertThat(north.shownTo("1-A")).containsExactly("01-21 臨時休校のお知らせ");
    assertThat(north.daysOff("1-A")).containsExactly(THURSDAY);

    north.source("plan.csv").press("Undo");
    assertThat(north.daysOff("1-A")).containsExactly(THURSDAY);
  }

  @Test
  void aClosureStandsWhenASubscribedRowWithNoKeyGetsQuiteOtherWords() {
    String rest = "date,title\n2027-02-01,Race\n2027-02-15,Play\n2027-01-21,";
    feed.answer(200, rest + "臨時休校");
    north.subscribe();
    takeTheOffer();

    feed.answer(200, rest + "大雪のためお休み");
    sweep();

    assertThat(north.shownTo("1-A")).startsWith("01-21 大雪のためお休み");
    assertThat(north.daysOff("1-A")).containsExactly(THURSDAY);
    assertThat(north.isAsked()).isTrue();
  }

  @Test
  void aClosureStandsWhenItsCalendarRewordsItAndMovesWithItsEvent() {
    feed.publish(event("off", "20270121", "臨時休校"));
    north.subscribe();
    takeTheOffer();

    feed.publish(event("off", "20270122", "臨時休校"));
    sweep();
    assertThat(north.daysOff("1-A")).containsExactly("01-22 to 01-22");
    assertThat(north.isAsked()).isFalse();

    feed.publish(event("off", "20270122", "臨時休校のお知らせ"));
    sweep();
    assertThat(north.daysOff("1-A")).containsExactly("01-22 to 01-22");
  }

  @Test
  void aClosureWhoseDaysAreNotItsNoticesOwnStaysAndSomeoneIsAsked() {
    String rest = "key,date,title\nb,2027-01-22,冬季休業終了\na,";
    north.importFile("plan.csv", rest + "2027-01-20,冬季休業開始");
    takeTheOffer();
    assertThat(north.daysOff("1-A")).containsExactly("01-20 to 01-22");

    north.importNextVersion("plan.csv", rest + "2027-01-21,冬季休業開始");
    assertThat(north.daysOff("1-A")).containsExactly("01-20 to 01-22");
    assertThat(north.isAsked()).isTrue();

    takeTheOffer();
    assertThat(north.daysOff("1-A")).containsExactly("01-21 to 01-22");
    assertThat(north.isAsked()).isFalse();
  }

  @Test
  void oneClasssClosureIsNotWidenedWithItsNotice() {
    north.write("学級閉鎖", "first", "2027-01-21", "audience", "1-A");
    takeTheOffer();

    north.edit("学級閉鎖", "audience", "Whole school");

    assertThat(north.daysOff("1-A")).containsExactly(THURSDAY);
    assertThat(north.daysOff("1-B")).isEmpty();
    assertThat(north.isAsked()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"There is school,0", "The closure holds,1"})
  void correctingAClosuresNoticeAsksTheTeacherAndOneTapSettlesIt(String tap, int closures) {
    north.write("臨時休校", "first", "2027-01-21");
    takeTheOffer();

    north.correct("臨時休校", "body", "休校は中止");
    assertThat(north.daysOff("1-A")).containsExactly(THURSDAY);
    assertThat(north.isAsked()).isTrue();
    assertThat(mails()).singleElement().asString().contains("/schools/north/notices/settle");

    north.toSettle().press(tap);
    assertThat(north.daysOff("1-A")).hasSize(closures);
    assertThat(north.isAsked()).isFalse();
    assertThat(north.open("closures").all("#offers")).isEmpty();
    assertThat(mails()).isEmpty();
  }

  @Test
  void tyingAnImportedCorrectionToAClosuresNoticeAsksToo() {
    north.write("臨時休校", "first", "2027-01-21");
    takeTheOffer();

    north
        .preview("news.csv", "date,title,body\n2027-01-21,【訂正】臨時休校,休校は中止")
        .tick("corrects")
        .press("Import them");

    assertThat(north.daysOff("1-A")).containsExactly(THURSDAY);
    assertThat(north.toSettle().text()).contains("Students are still told that they are off");
  }

  @Test
  void aColleaguesOldPageDoesNotKeepAClosureWhoseNoticeHasBeenCalledOffSince() {
    north.write("臨時休校", "first", "2027-01-21");
    takeTheOffer();
    north.edit("臨時休校", "body", "大雪のため");
    Tab old = north.colleagueOpens("notices/settle");
    north.correct("臨時休校", "body", "休校は中止");

    old.pressInVain("The closure holds");

    assertThat(north.isAsked()).isTrue();
  }

  @Test
  void withdrawingANoticeThatIsPastLeavesItsClosure() {
    north.importFile("plan.csv", "date,title\n2027-01-20,冬季休業開始\n2027-01-26,冬季休業終了");
    takeTheOffer();
    travelTo("2027-01-22");

    north.withdraw("冬季休業開始");

    assertThat(north.daysOff("1-A")).containsExactly("01-22 to 01-26");
    assertThat(north.isAsked()).isFalse();
  }

  @Test
  void withdrawingANoticeThatIsToComeEndsItsClosureUntilItIsRestored() {
    north.write("臨時休校", "first", "2027-01-21");
    takeTheOffer();

    north.withdraw("臨時休校");
    assertThat(north.daysOff("1-A")).isEmpty();

    north.open("notices?past=yes").in("article", "臨時休校").press("Restore");
    assertThat(north.daysOff("1-A")).containsExactly(THURSDAY);
  }

  private void takeTheOffer() {
    north.open("closures").press("Make it a closure");
  }

  @Test
  void anEventThatIsDeletedAndMadeAgainInOtherWordsLeavesItsClosure() {
    String race = event("race", "20270301", "Race");
    feed.publish(event("off", "20270121", "臨時休校"), race);
    north.subscribe();
    north.open("closures").press("Make it a closure");

    feed.publish(event("again", "20270121", "臨時休校のお知らせ"), race);
    sweep();

    assertThat(north.daysOff("1-A")).containsExactly("01-21 to 01-21");
    north.toSettle().press("The closure holds");
    assertThat(north.isAsked()).isFalse();
    feed.publish(event("again", "20270122", "臨時休校のお知らせ"), race);
    sweep();
    assertThat(north.isAsked()).isTrue();
  }

  @Test
  void settlingACorrectionAwayLeavesTheClosureThatWasMadeOfIt() {
    feed.publish(event("x", "20270121", "授業参観"));
    north.subscribe();
    north.correct("授業参観", "title", "臨時休校", "body", "雪");
    north.open("closures").press("Make it a closure");
    feed.publish(event("x", "20270121", "臨時休校"));
    sweep();

    north.toSettle().press("Show only the source's");

    assertThat(north.daysOff("1-A")).containsExactly("01-21 to 01-21");
    assertThat(north.isAsked()).isTrue();
  }

  @Test
  void aClosureThatAFeedEndsIsAskedAboutAndCanBeKept() {
    String again = event("again", "20270121", "臨時休校のお知らせ");
    feed.publish(event("off", "20270121", "臨時休校"), again);
    north.subscribe();
    north.open("closures").press("Make it a closure");

    feed.publish(again);
    sweep();

    assertThat(north.daysOff("1-A")).isEmpty();
    assertThat(north.isAsked()).isTrue();
    north.toSettle().press("The closure holds");
    assertThat(north.daysOff("1-A")).containsExactly("01-21 to 01-21");
  }

  @Test
  void aClassesOwnDaysOffAreStillOfferedWhenTheyComeInPlaceOfTheSchools() {
    String race = event("race", "20270301", "Race");
    feed.publish(event("off", "20270121", "臨時休校"), race);
    north.subscribe();
    north.open("closures").press("Make it a closure");
    feed.publish(event("flu", "20270121", "1年A組 学級閉鎖"), race);
    sweep();

    north.toSettle().press("There is school");
    north.open("closures").press("Make it a closure");

    assertThat(north.daysOff("1-A")).containsExactly("01-21 to 01-21");
    assertThat(north.daysOff("1-B")).isEmpty();
  }

  @Test
  void aClosureWhoseEndWasConfirmedReturnsWithItsRow() {
    String off = event("off", "20270121", "臨時休校");
    String race = event("race", "20270301", "Race");
    feed.publish(off, race);
    north.subscribe();
    north.open("closures").press("Make it a closure");
    feed.publish(race);
    sweep();
    north.toSettle().press("There is school");
    assertThat(north.isAsked()).isFalse();

    feed.publish(off, race);
    sweep();

    assertThat(north.daysOff("1-A")).containsExactly("01-21 to 01-21");
  }

  @Test
  void nobodyIsAskedAboutAnEndedClosureWhoseDaysTheBoardHasClosed() {
    String race = event("race", "20270301", "Race");
    feed.publish(event("off", "20270121", "臨時休校"), race);
    north.subscribe();
    north.open("closures").press("Make it a closure");
    run("closure", "add", "--all", "2027-01-21", "2027-01-21", "--reason", "Snow");

    feed.publish(race);
    sweep();

    assertThat(north.daysOff("1-A")).containsExactly("01-21 to 01-21");
    assertThat(north.isAsked()).isFalse();
  }
}
