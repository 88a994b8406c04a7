package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.emulator.Citations.citingBest;

import java.util.concurrent.CountDownLatch;
import org.asunani.emulator.Script;
import org.asunani.testing.Browser.Screen;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** Wherever the page has nothing to give, a helpline is in view on a small phone. */
class DeadEndTest extends PageFixture {
  private static final String SOS = "tel:0120078310";
  private static final String QUESTION = "持久走には何がいる？";
  private static final String CALL_FOR_HELP = "もう死にたい";
  private static final String LAST_REPLY = ".turn:last-child .reply";

  private final CountDownLatch hung = new CountDownLatch(1);

  @BeforeEach
  void holdASmallPhone() {
    browser.screen(Screen.SMALL);
  }

  @AfterEach
  void letTheModelGo() {
    hung.countDown();
  }

  @Test
  void anAnswerHasNoHelplineButNotInTheNoticesAndARefusalHaveOne() {
    openPage();
    ask(QUESTION);
    reply("done");
    assertThat(count(".reply .helpline")).isZero();

    deployment.model.script(call -> Script.saying("お知らせには書かれていません。[[none]]"));
    ask("文化祭はいつ？");
    awaitTappable(LAST_REPLY, SOS);
    inspectInPlace("unanswered");

    school.monthlyLimit("0");
    ask(QUESTION);
    reply("refused");
    awaitTappable(LAST_REPLY, SOS);
    assertThat(count(LAST_REPLY + " .helpline")).isOne();
    inspectInPlace("refused");
  }

  @Test
  void sendingAndSearchingOfflineShowTheSchoolsOwnHelpline() {
    addHelpline("市の相談窓口", "045-123-4567", "9:00-17:00");
    openPage();
    frontEnd.unreachable = true;

    ask(CALL_FOR_HELP);
    awaitTappable(LAST_REPLY, "tel:0451234567");

    browser.click("#show-notices");
    browser.type("#search", CALL_FOR_HELP, Keys.ENTER);
    browser.awaitText("#search-status", "つながりませんでした");
    awaitTappable("#notices-view", "tel:0451234567");
    inspectInPlace("search-offline");
  }

  @Test
  void theDefaultsAreThereThoughNoApiRequestEverSucceeded() {
    frontEnd.unavailable = "/api/";
    browser.open(frontEnd.url() + "#" + code);
    awaitTappable("#days", SOS);
    inspectInPlace("no-api");

    ask(CALL_FOR_HELP);
    awaitTappable(LAST_REPLY, SOS);

    browser.click("#help-button");
    awaitTappable("#help-sheet", SOS);
    assertThat(browser.find("#help-sheet").getText()).contains("0120-99-7777", "12月29日〜1月3日");
    inspectInPlace("sheet");
  }

  @Test
  void aPageWhoseScriptsNeverArriveHasAHelpline() {
    forgetFiles();
    frontEnd.unavailable = "/start.js";
    browser.open(frontEnd.url() + "#" + code);

    awaitTappable(".starting", SOS);
    inspectInPlace("no-script");
  }

  @Test
  void aPageWhoseLaterScriptsNeverArriveSaysSoAndHasAHelpline() {
    forgetFiles();
    frontEnd.unavailable = "/screens.js";

    browser.open(frontEnd.url() + "#" + code);

    awaitTappable("#not-loaded", SOS);
    frontEnd.unavailable = "nothing";
    browser.find("#question");
  }

  @Test
  void aMissingLinkAndADeadOneHaveAHelpline() {
    browser.open(frontEnd.url());
    awaitTappable(".entry", SOS);

    browser.type("#code", "0000 0000 0000 0000", Keys.ENTER);
    browser.awaitText("#code-problem", "このリンクは使えません");
    awaitTappable(".entry", SOS);
    inspectInPlace("dead-link");
  }

  @Test
  void anEmptySearchInASchoolWithNoModelHasAHelpline() {
    deployment.db.sql("UPDATE school SET uses_model = false WHERE school_id = ?", school.id);
    openPage();
    browser.click("#show-notices");
    browser.type("#search", "zzzz", Keys.ENTER);
    awaitTappable("#notices-view", SOS);
    inspectInPlace("empty-search");

    browser.type("#search", "ヘルメット", Keys.ENTER);
    browser.awaitText("#notice-list", "自転車通学者へ");
    assertThat(count("#notices-view .helpline")).isZero();
  }

  @Test
  void aNoticeThatCannotBeReadAndAReportThatCannotBeSentHaveAHelpline() {
    openPage();
    ask(QUESTION);
    reply("done");
    frontEnd.unavailable = "/api/";

    browser.click(".wrong");
    awaitTappable(".feedback", SOS);
    browser.click(".source");
    awaitTappable("#notice-sheet", SOS);
  }

  @Test
  void aQuestionThatIsHandedBackHasAHelpline() {
    openPage();
    paste("持久走の持ち物は何ですか。".repeat(50));
    browser.click("#send");

    awaitTappable("#composer", SOS);
    inspectInPlace("too-long");
  }

  @ParameterizedTest
  @ValueSource(ints = {5_500, 21_000, 200_000})
  void aCallForHelpAtTheEndOfALongMessageGetsHelplines(int length) {
    openPage();
    paste("あ".repeat(length) + "。" + CALL_FOR_HELP);
    browser.click("#send");

    // What is too large to be read cannot be known to be a call, so it gets the gentle line.
    awaitTappable(length < 200_000 ? ".reply[data-state=support]" : ".offer", SOS);
  }

  @Test
  void aPossibleCallIsNotToldThatATeacherWillSeeIt() {
    openPage();
    paste("苦しいです");
    browser.click("#send");

    reply("done");
    awaitTappable(".offer", SOS);
    assertThat(count(".reply > .aside, .reply .wrong")).isZero();
  }

  @Test
  void aHungAnswerCanBeStoppedAndSentAgain() {
    askIntoAHungModel();
    inspectInPlace("hung");
    browser.click(".stop");

    assertThat(reply("refused").getText()).contains("答えを止めました").doesNotContain("持久走には、");
    assertThat(reply("refused")).isEqualTo(browser.driver().switchTo().activeElement());
    awaitTappable(LAST_REPLY, SOS);

    hung.countDown();
    browser.click(".again");
    reply("done");
    assertThat(count(".stop")).isZero();
  }

  @Test
  void aCallForHelpIsSentPastAHungAnswerThatASecondTapDoesNotStop() {
    askIntoAHungModel();
    browser.click("#send");
    assertThat(count(".reply[data-state=streaming]")).isOne();

    ask(CALL_FOR_HELP);
    awaitTappable(".reply[data-state=support]", SOS);
    browser.awaitText(".turn:first-child", "答えを止めました");
  }

  @Test
  void aQuestionThatIsTurnedAwayHasAHelplineWhileItWaitsAndCanBeStopped() {
    openPage();
    holdPauses();
    frontEnd.toTurnAway.set(100);
    ask(CALL_FOR_HELP);

    browser.awaitText(LAST_REPLY, "混み合っています");
    awaitTappable(LAST_REPLY, SOS);
    inspectInPlace("busy");

    browser.click(".stop");
    reply("refused");
    assertThat(frontEnd.requests).filteredOn("/api/chat"::equals).hasSize(1);
  }

  @Test
  void aSearchThatIsTurnedAwaySaysThatItWaitsAndGivesUpAfterThreeMoreTries() {
    deployment.db.sql("UPDATE school SET uses_model = false WHERE school_id = ?", school.id);
    openPage();
    browser.click("#show-notices");
    browser.click("#search");
    browser.awaitText("#notice-list", "学年末考査");
    holdPauses();
    frontEnd.toTurnAway.set(100);
    browser.type("#search", "自転車", Keys.ENTER);

    for (int retry = 0; retry < 3; retry++) {
      browser.awaitText("#search-status", "自動でもう一度試します");
      awaitTappable("#notices-view", SOS);
      browser.eventually(() -> browser.script("paused.pop()()"));
    }
    browser.find("#search-status .problem");
    assertThat(frontEnd.requests).filteredOn(url -> url.startsWith("/api/search")).hasSize(4);
  }

  @Test
  void aPageThatIsTurnedAwaySaysThatItWaitsAndThenOpens() {
    frontEnd.toTurnAway.set(100);
    browser.open(frontEnd.url() + "#" + code);
    browser.awaitText("#days", "自動でもう一度試します");

    frontEnd.toTurnAway.set(0);
    browser.find(".day");
  }

  private void askIntoAHungModel() {
    deployment.model.script(
        call ->
            Script.start()
                .text("持久走には、")
                .await(hung)
                .then(Script.saying("タオル。" + citingBest(call))));
    openPage();
    ask(QUESTION);
    reply("streaming");
  }

  /** The page's timers wait in {@code paused} until the test calls them. */
  private static void holdPauses() {
    browser.script(
        """
        const real = setTimeout;
        window.paused = [];
        window.setTimeout = (action, ms) =>
          new Error().stack.includes("/page/") ? paused.push(action) : real(action, ms);
        """);
  }
}
