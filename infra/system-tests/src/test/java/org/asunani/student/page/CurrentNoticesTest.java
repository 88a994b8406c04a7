package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.asunani.student.reply.RefusalTexts;
import org.asunani.testing.Browser.Screen;
import org.asunani.text.Language;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

/** The page shows what is true now, all of it, and of one class only. */
class CurrentNoticesTest extends PageFixture {
  @BeforeEach
  void useASmallPhone() {
    browser.screen(Screen.SMALL);
  }

  @Test
  void aCorrectedNoticeIsMarkedAndOpensWithItsCorrectionItsRangeAndItsLinks() {
    school.notice("fix", "【訂正】持久走の練習", "場所は河川敷です。", "1-A", "2027-01-20");
    set("fix", "corrects = 'run'");
    set(
        "run",
        """
        last_day = '2027-01-22', body = '地図はhttps://example.jp/map?a=1&b=2を見てください。
        (www.example.jp/a_(b)). <b>太字</b> javascript:alert(1) https://school.jp@example.com/'
        """);
    openPage();
    browser.awaitText(".tomorrow .corrected", "訂正あり");
    browser.awaitText(".tomorrow .notice-date", "1月20日(水) – 1月22日(金)");
    browser.script("document.querySelector('.tomorrow').scrollIntoView()");
    inspectInPlace("corrected-card");

    browser.click(".tomorrow .notice-row:has(.corrected)");
    browser.awaitText(".its-correction", "場所は河川敷です。");
    browser.awaitText("#notice-content", "<b>太字</b> javascript:alert(1) https://school.jp@");
    assertThat(browser.all("#notice-content a"))
        .map(link -> link.getDomAttribute("href"))
        .containsExactly("https://example.jp/map?a=1&b=2", "https://www.example.jp/a_(b)");
    inspectInPlace("corrected-sheet");
    inspect("corrected");

    browser.click("#notice-sheet [data-close]");
    browser.click(".tomorrow .notice-row:has(.correction)");
    browser.click("#notice-content .source");
    browser.awaitText("#notice-content", "地図は");
  }

  @Test
  void aSourcesNewTextLeadsAndTheTeachersStandsBeneathItAsOlder() {
    school.notice("edit", "持久走の練習（場所）", "場所は河川敷です。", "1-A", "2027-01-19");
    set("edit", "corrects = 'run', overtaken = 'edit'");
    openPage();
    browser.awaitText(".tomorrow li:nth-child(2) .overtaken", "変更前");
    assertThat(count(".today .notice-row, .correction, .corrected")).isZero();
    Map.of(
            "ja-easy",
            "かわる まえ",
            "en",
            "before the change",
            "pt",
            "antes da mudança",
            "vi",
            "trước khi",
            "zh",
            "变更之前")
        .forEach(
            (language, words) -> {
              choose(language);
              browser.awaitText(".tomorrow .overtaken", words);
            });
    choose("ja");
    browser.awaitText(".tomorrow .overtaken", "変更前");
    browser.script("document.querySelector('.tomorrow').scrollIntoView()");
    inspectInPlace("overtaken-card");

    browser.click(".tomorrow li:first-child .notice-row");
    browser.awaitText("#notice-content > .text", "タオルと水筒");
    browser.awaitText(".text ~ .its-older-text", "場所は河川敷です。");
    inspectInPlace("overtaken-leader");

    browser.click("#notice-sheet [data-close]");
    browser.click(".tomorrow .notice-row:has(.overtaken)");
    browser.awaitText(".its-correction", "タオルと水筒");
    browser.awaitText(".its-correction ~ .text", "場所は河川敷です。");
    inspectInPlace("overtaken-older");
  }

  @Test
  void onlySearchSaysThatANoticeMayHaveBeenCorrected() {
    school.notice("fix", "【訂正】持久走の練習", "場所は河川敷です。", "1-A", "2027-01-20");
    openPage();
    awaitCount(".tomorrow .notice-row", 2);
    assertThat(count(".notice-row .mark")).isZero();

    browser.click("#show-notices");
    browser.type("#search", "タオル", Keys.ENTER);
    browser.awaitText("#notice-list li:nth-child(2) .likely", "かもしれません");
  }

  @Test
  void aWithdrawnNoticeIsGoneWithTheNextAction() {
    school.notice("a", "朝会", "", null, "2027-01-20").notice("b", "版画", "", null, "2027-01-20");
    openPage();
    set("a", "withdrawn_at = now()");
    ask("自転車はどこに止める？");
    awaitCount(".tomorrow .notice-row", 2);

    set("b", "withdrawn_at = now()");
    browser.click("#show-notices");
    awaitCount(".tomorrow .notice-row", 1);

    set("run", "withdrawn_at = now()");
    browser.type("#search", "ヘルメット", Keys.ENTER);
    awaitCount(".tomorrow .notice-row", 0);
  }

  @Test
  void aPageInViewChecksItselfWithinAMinuteAndAHiddenOneSendsNothing() {
    openPageHoldingItsTimer();
    browser.click("#show-notices");
    browser.click("#notice-list .notice-row");
    browser.awaitText("#notice-content", "タオルと水筒");
    assertThat((Long) browser.script("return timer.ms")).isBetween(30_000L, 55_000L);

    assertThat(
            browser.script(
                """
                const real = fetch;
                let sent = 0;
                window.fetch = (...request) => (sent++, real(...request));
                Object.defineProperty(document, "hidden", {value: true, configurable: true});
                timer.run();
                delete document.hidden;
                return sent;
                """))
        .isEqualTo(0L);

    set("run", "withdrawn_at = now()");
    browser.script("timer.run()");
    browser.awaitText("#notice-content", RefusalTexts.of("not_found", Language.JAPANESE));
    awaitCount(".tomorrow .notice-row", 0);
    awaitCount("#notice-list .notice-row", 2);
  }

  @Test
  void everyNoticeOfALongListOrAFullDayCanBeReached() {
    for (int i = 0; i < 62; i++) {
      school.notice("k" + i, "係の仕事 " + i, "", null, "2027-01-19");
    }
    openPage();
    browser.click(".today .more");
    awaitCount("#notice-list .notice-row", 30);
    browser.script("document.querySelector('#notice-list .more').scrollIntoView()");
    inspectInPlace("more");
    browser.click("#notice-list .more");
    awaitCount("#notice-list .notice-row", 60);
    assertThat(count("#notice-list li:nth-child(31) :focus")).isOne();
    browser.click("#notice-list .more");
    awaitCount("#notice-list .notice-row", 65);
    assertThat(count("#notice-list .more")).isZero();
  }

  @Test
  void backMovesBetweenTheTabsAndNeverToAnEarlierClass() {
    var history = browser.driver().navigate();
    openPage();
    browser.click("#show-notices");
    browser.awaitText("#notice-list", "持久走の練習");
    history.back();
    browser.find(".today");
    history.forward();
    browser.find("#notice-list");

    String second = school.code("1-B");
    browser.open(frontEnd.url() + "#" + second);
    browser.awaitText("#class-name", "1-B");
    history.back();
    browser.awaitText("#notice-list", "学年末考査");
    history.back();
    history.refresh();
    browser.awaitText("#class-name", "1-B");
    assertThat(browser.driver().getPageSource()).doesNotContain("持久走");
    assertThat(browser.driver().getCurrentUrl()).endsWith(second);
    assertThat(browser.script("return localStorage['asunani.code']")).isEqualTo(second);

    browser.open(frontEnd.url() + "#" + code);
    browser.awaitText("#class-name", "1-A");
  }

  @Test
  void backFromAnotherPageOrAnotherTabShowsTheLastClassToo() {
    openPage();
    browser.open(frontEnd.url() + "?again#" + school.code("1-B"));
    browser.awaitText("#class-name", "1-B");
    browser.driver().navigate().back();
    browser.eventually(() -> assertThat(browser.driver().getCurrentUrl()).doesNotContain("again"));
    browser.awaitText("#class-name", "1-B");

    String firstTab = browser.driver().getWindowHandle();
    browser.driver().switchTo().newWindow(WindowType.TAB);
    openPage();
    browser.driver().close();
    browser.driver().switchTo().window(firstTab);
    comeBackToThePage();
    browser.awaitText("#class-name", "1-A");
  }

  @Test
  void backDoesNotReturnToAClassThatWasLeft() {
    openPage();
    browser.click("#show-notices");
    browser.click("#change-code");
    browser.find("#code");
    browser.driver().navigate().back();
    browser.eventually(() -> assertThat(browser.driver().getCurrentUrl()).doesNotContain("#"));
    browser.find("#code");
    assertThat(count(".day")).isZero();
  }
}
