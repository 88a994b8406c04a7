package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.emulator.Citations.citingBest;

import io.grpc.Status;
import java.time.Duration;
import org.asunani.emulator.Script;
import org.asunani.student.reply.RefusalTexts;
import org.asunani.testing.Browser.Screen;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** What becomes of a conversation while the world, or the person at the device, changes. */
class OpenConversationTest extends PageFixture {
  private static final String QUESTION = "持久走には何がいる？";

  @Test
  void aNewClosureIsInViewAtTheFootOfAConversationWhoseAnswersSayThatTheyMayBeOutdated() {
    browser.screen(Screen.SMALL);
    openPageHoldingItsTimer();
    ask(QUESTION);
    reply("done");
    browser.script("return timer.run()");
    assertThat(count(".outdated")).isZero();

    close("2027-01-20", "2027-01-20", "台風のため");
    browser.script("return timer.run()");

    assertThat((Number) browser.script("return scrollY")).matches(y -> y.intValue() > 100);
    awaitInView(".closure-days");
    browser.awaitText(".outdated", "古くなっている");
    inspect("outdated");
    browser.click(".understood");
    browser.click(".outdated button");
    browser.find(".turn:nth-child(2) .reply[data-state=done]");
    assertThat(count(".just-in, .turn:nth-child(2) .outdated")).isZero();
  }

  @Test
  void anAnswerAndItsSourceAreMarkedWhenThatIsWithdrawn() {
    deployment.model.script(call -> Script.saying("体育館裏です。" + citingBest(call)));
    openPageHoldingItsTimer();
    ask("自転車の駐輪場はどこ？");
    browser.awaitText(".source", "自転車通学者へ");

    set("bicycle", "withdrawn_at = now()");
    browser.script("return timer.run()");

    browser.awaitText(".source", "掲載終了");
    browser.find(".outdated");
    inspect("source-gone");
  }

  @Test
  void theSameLinkOpenedAgainGivesACleanPage() {
    openPage();
    ask("もう死にたい");
    reply("support");
    browser.type("#question", "書きかけ");

    browser.script("location.href = arguments[0]", frontEnd.url() + "#" + code);

    awaitACleanPage();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whoeverComesBackAQuarterOfAnHourLaterGetsACleanPage(boolean withWorker) {
    frontEnd.servesWorker = withWorker;
    openPage();
    ask("もう死にたい");
    reply("support");
    beAway(Duration.ofMinutes(14));
    reply("support");

    beAway(Duration.ofMinutes(16));

    awaitACleanPage();
  }

  @Test
  void refusalsAndOurWordsOnADaysCardFollowTheLanguage() {
    close("2027-01-21", "2027-01-21", "台風のため");
    deployment.model.script(call -> Script.saying("休みです。" + citingBest(call)));
    openPage();
    ask("1月21日は学校ある？");
    browser.awaitText(".source", "休み");
    school.pause();
    ask(QUESTION);
    reply("refused");

    choose("vi");

    browser.awaitText(".reply", RefusalTexts.of("paused", Language.VIETNAMESE));
    browser.awaitText(".source", "Nghỉ học");
    browser.click(".source");
    browser.awaitText("#notice-content", "Ngày đi học lại");
    assertThat(browser.find("#notice-sheet").getText().replace("台風のため", ""))
        .doesNotContainPattern("[\\p{IsHan}\\p{IsHiragana}]");
  }

  @Test
  void aSuggestionThatIsTappedTwiceIsAskedOnce() {
    deployment.model.script(call -> Script.saying("体操服です。" + citingBest(call)));
    openPage();
    WebElement suggestion = browser.find("#suggest-bring");
    browser.script("arguments[0].scrollIntoView({block: 'center'})", suggestion);

    new Actions(browser.driver()).doubleClick(suggestion).perform();
    reply("done");
    browser.click("#suggest-bring");

    assertThat(count(".turn")).isOne();
    assertThat(frontEnd.requests).containsOnlyOnce("/api/chat");
  }

  @Test
  void backClosesANoticeAndClosingOneLeavesNoStepBehind() {
    openPage();
    browser.click("#show-week");
    browser.click("#week-days .notice-row");
    browser.awaitText("#notice-content", "タオルと水筒");

    browser.driver().navigate().back();
    awaitCount("dialog[open]", 0);
    browser.click("#week-days .notice-row");
    browser.click("#notice-sheet [data-close]");
    browser.eventually(
        () -> assertThat(browser.script("return history.state.sheet")).isEqualTo(false));
    browser.driver().navigate().back();

    browser.find("#days .tomorrow");
  }

  @Test
  void aQuestionThatFailedIsCarriedOverToSearch() {
    deployment.model.script(call -> Script.start().text("自").fail(Status.Code.INTERNAL));
    openPage();
    ask("自転車はどこにとめる？");

    browser.click(".search-instead");

    browser.awaitText("#search-status", "件");
    browser.awaitText("#notice-list li:first-child", "自転車通学者へ");
    assertThat(browser.find("#search").getDomProperty("value")).isEqualTo("自転車はどこにとめる？");
  }

  @Test
  void changedHelplinesReachAnOpenPageAndTheReplyThatShowsThem() {
    addHelpline("前の窓口", "045-111-1111", "");
    openPageHoldingItsTimer();
    ask("もう死にたい");
    browser.awaitText(".reply", "045-111-1111");

    deployment.db.sql(
        "UPDATE helpline SET contact = '045-222-2222' WHERE school_id = ?", school.id);
    browser.script("return timer.run()");

    browser.awaitText(".reply", "045-222-2222");
    assertThat(browser.driver().getPageSource()).doesNotContain("045-111-1111");
  }

  private static void awaitACleanPage() {
    awaitCount(".turn", 0);
    browser.find(".day");
    assertThat(browser.find("#question").getDomProperty("value")).isEmpty();
  }

  private static void beAway(Duration time) {
    browser.script(
        """
        const later = Date.now() + arguments[0];
        Object.defineProperty(document, "hidden", {value: true, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
        delete document.hidden;
        Date.now = () => later;
        document.dispatchEvent(new Event("visibilitychange"));
        """,
        time.toMillis());
  }
}
