package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Map;
import org.asunani.student.reply.RefusalTexts;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class ReadingTest extends PageFixture {
  private static final String LINK_GONE = RefusalTexts.of("link_gone", Language.JAPANESE);

  @Test
  void opensOnTodayAndTomorrowWithNoModelCallAndNoCodeInAnyUrl() {
    openPage();

    assertThat(browser.find(".today").getText()).contains("きょう", "1月19日(火)", "家庭", "英和辞典");
    assertThat(browser.find(".tomorrow").getText()).contains("1月20日(水)", "体操服", "持久走の練習");
    browser.awaitText("#caution", "AIモデルは未接続");
    assertThat(deployment.model.callCount()).isZero();
    assertThat(frontEnd.requests)
        .noneMatch(url -> url.contains(code) || url.contains("/api/notices"));
    inspect("open");
  }

  @Test
  void aPageLeftOpenMovesOnToTheSchoolsDayWhateverTheDevicesTimeZone() {
    var driver = browser.driver();
    driver.executeCdpCommand(
        "Emulation.setTimezoneOverride", Map.of("timezoneId", "America/Sao_Paulo"));
    openPage();
    deployment.clock.set("2027-01-22T00:01:00+09:00");
    comeBackToThePage();

    browser.awaitText(".today", "1月22日(金)");
    browser.awaitText(".next", "1月25日(月)");
    inspect("friday");
  }

  @Test
  void searchRunsOnSubmitAndWorksWhilePaused() {
    school.pause();
    openPage();
    browser.click("#show-notices");
    browser.awaitText("#notice-list", "学年末考査");
    inspect("list");

    browser.type("#search", "ヘルメット", Keys.ENTER);
    browser.awaitText("#notice-list", "自転車通学者へ");
    assertThat(frontEnd.requests).filteredOn(url -> url.contains("/api/search")).hasSize(1);
    assertThat(frontEnd.requests).noneMatch(url -> url.contains("q="));

    browser.type("#search", "zzzz", Keys.ENTER);
    browser.awaitText("#search-status", "見つかりませんでした");
    browser.click("#search-status button");
    browser.awaitText("#notice-list", "学年末考査");
  }

  @Test
  void aNoticeWithdrawnWhileThePageIsOpenSaysSoAndLeavesThePage() {
    openPage();
    deployment.db.sql(
        "UPDATE notice SET withdrawn_at = now() WHERE school_id = ? AND key = 'run'", school.id);
    browser.click(".tomorrow .notice-row");

    browser.awaitText("#notice-content", RefusalTexts.of("not_found", Language.JAPANESE));
    browser.eventually(() -> assertThat(count(".tomorrow .notice-row")).isZero());
    assertThat(browser.driver().getPageSource()).doesNotContain("タオルと水筒");
    inspect("withdrawn");
  }

  @Test
  void aLinkRevokedWhileThePageIsOpenSaysSoAndTakesANewCode() {
    openPage();
    school.revokeLinks("1-A");
    ask("あした何がいる？");

    browser.awaitText("#code-problem", LINK_GONE);
    assertThat(browser.all(".day")).isEmpty();
    inspect("link-gone");
    browser.click("#help-button");
    browser.awaitText("#help-sheet", "0120-0-78310");
    browser.click("#help-sheet [data-close]");

    browser.type("#code", frontEnd.url() + "#" + school.code("1-B"), Keys.ENTER);
    browser.awaitText("#class-name", "1-B");
  }

  @Test
  void aTypedCodeWorksInAnyWidthAndCaseAndIsRemembered() {
    browser.open(frontEnd.url());
    browser.find("#code");
    inspect("entry");
    browser.type("#code", "ABCD", Keys.ENTER);
    browser.awaitText("#code-problem", "16文字");
    browser.type("#code", "0000 0000 0000 0000", Keys.ENTER);
    browser.awaitText("#code-problem", LINK_GONE);

    var fullWidth = new StringBuilder();
    code.toLowerCase(Locale.ROOT).chars().forEach(c -> fullWidth.append((char) (c - '!' + '！')));
    browser.type("#code", fullWidth, Keys.ENTER);
    browser.awaitText("#class-name", "1-A");

    browser.open(frontEnd.url());
    browser.awaitText("#class-name", "1-A");
    browser.click("#show-notices");
    browser.click("#change-code");
    browser.find("#code");
  }

  @Test
  void helplinesAndLoadedNoticesOutlastTheNetwork() {
    openPage();
    frontEnd.unreachable = true;
    frontEnd.requests.clear();

    browser.click("#help-button");
    assertThat(browser.find("#help-sheet").getText()).contains("0120-0-78310", "0120-99-7777");
    assertThat(frontEnd.requests).isEmpty();
    inspect("help");
    browser.click("#help-sheet [data-close]");

    browser.click(".tomorrow .notice-row");
    browser.awaitText("#notice-content", "タオルと水筒");
    browser.awaitText("#notice-content", "前に読み込んだ内容");
    browser.click("#notice-sheet [data-close]");

    ask("あした何がいる？");
    assertThat(reply("refused").getText()).contains("つながりませんでした");
  }

  @Test
  void withTheClassUnreadableACallForHelpIsStillAnswered() {
    deployment.db.sql("REVOKE SELECT ON class_link FROM asunani_student");
    try {
      browser.open(frontEnd.url() + "#" + code);
      browser.find("#days .problem");
      inspect("unavailable");
      ask("もう死にたい");
      assertThat(reply("support").getText()).contains("0120-0-78310");
    } finally {
      deployment.db.sql("GRANT SELECT ON class_link TO asunani_student");
    }
    browser.click("#days button");
    browser.find(".day");
  }

  @Test
  void opensThroughCloudRunsOwn429() {
    frontEnd.toTurnAway.set(2);
    openPage();

    assertThat(frontEnd.requests).filteredOn(url -> url.matches("/api/(class|help).*")).hasSize(4);
  }

  @Test
  void saysWhoCanReadQuestionsAndForHowLongTheyAreKept() {
    deployment.db.sql("UPDATE school SET retention_days = 7 WHERE school_id = ?", school.id);
    openPage();
    browser.click("#privacy-button");

    assertThat(browser.find("#privacy-sheet").getText())
        .contains("AIを提供する会社", "7日間", "書いた文は伝わりません");
    inspect("privacy");
  }

  @Test
  void aChangeOfLanguageReachesEveryTextKeepsTheConversationAndIsRemembered() {
    school.limit("daily_questions", 1);
    openPage();
    ask("持久走には何がいる？");
    reply("done");

    choose("ja-easy");
    browser.awaitText(".wrong", "まちがいを せんせいに");
    inspect("easy");
    choose("en");
    browser.awaitText(".tomorrow", "Wed, Jan 20");
    inspect("english");
    choose("pt");
    browser.awaitText(".tomorrow", "Amanhã");
    ask("Quando é a prova?");
    browser.awaitText(".reply", RefusalTexts.of("rate_limited_school_daily", Language.PORTUGUESE));
    inspect("portuguese");

    browser.driver().navigate().refresh();
    browser.awaitText(".tomorrow", "Amanhã");
    assertThat(browser.find("html").getDomAttribute("lang")).isEqualTo("pt");
    assertThat(browser.find(".notice-row strong").getDomAttribute("lang")).isEqualTo("ja");
  }

  @Test
  void aSchoolWithNoModelHasTheDaysTheListAndSearchButNoAsking() {
    deployment.db.sql("UPDATE school SET uses_model = false WHERE school_id = ?", school.id);
    openPage();

    assertThat(browser.all("#question, #suggest-bring")).isEmpty();
    browser.click("#show-notices");
    browser.type("#search", "ヘルメット", Keys.ENTER);
    browser.awaitText("#notice-list", "自転車通学者へ");
    inspect("no-model");
  }

  @Test
  void theLongestNamesAndUnbrokenTextStayOnTheScreen() {
    school.notice("long", "W".repeat(200), "W".repeat(20_000), null, "2027-01-19");
    deployment.db.sql("UPDATE school SET name = repeat('学', 200) WHERE school_id = ?", school.id);
    openPage();
    ask("W".repeat(100));
    reply("done");

    inspect("long");
  }
}
