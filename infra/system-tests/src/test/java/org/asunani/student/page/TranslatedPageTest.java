package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.emulator.Citations.citingBest;

import java.util.Map;
import org.asunani.emulator.Script;
import org.asunani.local.SampleSchool;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.link.Links;
import org.asunani.student.reply.RefusalTexts;
import org.asunani.testbed.Login;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class TranslatedPageTest extends PageFixture {
  private static final String JAPANESE = "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]";

  @Test
  void aGuardianWhoReadsOnlyVietnameseFindsWhatToBringAndANoticeWithTheMoneyUsedUp() {
    try (var staff = StaffDatabase.forCommand(deployment.db.env(Login.STAFF), deployment.clock)) {
      SampleSchool.add(staff);
      code = staff.write(Actor.command(), Links.create(SampleSchool.ID, "1-A", 7)).code().printed();
    }
    deployment.db.sql("UPDATE school_gate SET monthly_micros = 0 WHERE school_id = 'sample'");
    setPhoneTo("vi-VN");
    try {
      openPage();
    } finally {
      setPhoneTo("ja");
    }

    browser.awaitText(".tomorrow .bring [lang=vi]", "Sáo recorder");
    assertThat(browser.find("#days").getText())
        .contains("Bản dịch máy", "Âm nhạc", "thực hành nấu ăn");
    // Lunches and tomorrow's cooking name allergens, so those notices have their originals too.
    assertThat(browser.find(".today .lessons").getText()).doesNotContainPattern(JAPANESE);
    inspect("translated");
    browser.click(".tomorrow .machine-note button");
    browser.awaitText(".tomorrow .bring [lang=ja]", "リコーダー");
    browser.click(".tomorrow .machine-note button");

    browser.click("#suggestions button");
    assertThat(reply("refused").getText())
        .contains(RefusalTexts.of("spend_limit_reached", Language.VIETNAMESE));
    browser.click(".search-instead");
    browser.awaitText("#notice-list", "Thời khóa biểu đã đổi 2027-01-20");
    browser.awaitText("#notice-list", "thực hành nấu ăn");
    inspectInPlace("translated-search");

    browser.type("#search", "cảnh báo bão", Keys.ENTER);
    browser.awaitText("#notice-list li:first-child", "Khi có cảnh báo bão");
    browser.click("#notice-list .notice-row");
    browser.awaitText("#notice-content [lang=vi]", "học sinh chờ ở nhà");
    assertThat(browser.find("#notice-sheet").getText())
        .contains("Bản dịch máy")
        .doesNotContainPattern(JAPANESE);
    inspectInPlace("translated-notice");
    browser.click("#notice-sheet .machine-note button");
    browser.awaitText("#notice-title [lang=ja]", "暴風警報が出たとき");
    browser.awaitText("#notice-content [lang=ja]", "自宅で待機");
    assertThat(deployment.model.callCount()).isZero();

    browser.click("#notice-sheet [data-close]");
    choose("pt");
    browser.awaitText("#notice-list [lang=pt]", "alerta de tempestade");
  }

  @Test
  void aSourcesTranslationIsTextLinksOnlyToTheOriginalsAddressesAndGoesWhenHidden() {
    school.notice("trip", "遠足の申し込み", "https://school.example/trip から申し込むこと。");
    deployment.db.sql(
        """
        UPDATE school SET languages = '{en}' WHERE school_id = ?;
        INSERT INTO rendering (school_id, text_hash, kind, title, body, faithful, check_version)
        SELECT school_id, text_hash(title, body), 'en', '<b>Trip</b>',
               '<img src=x> Apply at https://school.example/trip or https://other.example/.', true, 99
        FROM notice WHERE school_id = ? AND key = 'trip'
        """,
        school.id,
        school.id);
    deployment.model.script(call -> Script.saying("フォームからです。" + citingBest(call)));
    openPage();
    ask("遠足の申し込みは？");
    browser.awaitText(".source", "遠足の申し込み");
    assertThat(frontEnd.requests).noneMatch(url -> url.startsWith("/api/sources"));

    choose("en");
    browser.awaitText(".source [lang=en]", "<b>Trip</b>");
    browser.awaitText(".sources", "Machine translation");
    inspectInPlace("translated-source");
    browser.click(".source");
    browser.awaitText("#notice-content", "<img src=x> Apply at");
    assertThat(browser.all("#notice-content a"))
        .extracting(link -> link.getDomAttribute("href"))
        .containsExactly("https://school.example/trip");
    assertThat(count("b, img[src=x]")).isZero();

    deployment.db.sql("UPDATE rendering SET hidden = true WHERE school_id = ?", school.id);
    comeBackToThePage();
    browser.eventually(() -> assertThat(count(".translated, .machine-note")).isZero());
    browser.awaitText("#notice-content", "から申し込むこと。");
  }

  @Test
  void aTranslationAboutAllergensHasItsOriginalOpenWhereverItIsShown() {
    school.notice("lunch", "給食", "えびフライ（えび・小麦・卵）\n落花生は使用していません。", "1-A", "2027-01-20");
    deployment.db.sql(
        """
        UPDATE school SET languages = '{en}' WHERE school_id = ?;
        UPDATE timetable_day SET lessons = '家庭', bring = '卵1個' WHERE school_id = ? AND weekday = 3
        """,
        school.id,
        school.id);
    translate("家庭", "卵1個", "Home economics", "One egg");
    translate(
        "給食",
        "えびフライ（えび・小麦・卵）\n落花生は使用していません。",
        "Lunch",
        "Fried prawn (prawn, wheat, egg)\nNo peanuts are used.");
    translate(
        "自転車通学者へ",
        "ヘルメットを着用すること。1年の駐輪場は体育館裏です。",
        "Cyclists",
        "Wear a helmet. Year 1 parks behind the gym.");
    openPage();
    choose("en");

    browser.awaitText(".tomorrow", "One egg");
    assertThat(browser.find(".tomorrow").getText())
        .contains(
            "Home economics", "家庭", "卵1個", "Fried prawn", "えび・小麦・卵", "always check the original");
    inspect("allergens-day");

    browser.click("#show-notices");
    browser.awaitText("#notice-list", "Cyclists");
    assertThat(browser.find("#notice-list").getText())
        .contains("Fried prawn", "えび・小麦・卵")
        .doesNotContain("ヘルメット");
    inspectInPlace("allergens-list");
    browser.click("#notice-list .machine-note button");
    browser.awaitText("#notice-list", "ヘルメット");
    assertThat(browser.find("#notice-list").getText()).contains("Fried prawn", "えび・小麦・卵");

    browser.type("#search", "prawn", Keys.ENTER);
    awaitCount("#notice-list li", 1);
    assertThat(browser.find("#notice-list").getText()).contains("Fried prawn", "えび・小麦・卵");
    browser.click("#notice-list .notice-row");
    browser.awaitText("#notice-content", "No peanuts are used.");
    assertThat(browser.find("#notice-sheet").getText()).contains("給食", "落花生は使用していません。");
    inspectInPlace("allergens-notice");
  }

  @Test
  void aTranslationFromAnEarlierReleaseIsNotShown() {
    school.notice("lunch", "給食", "プリン（卵・乳）");
    deployment.db.sql("UPDATE school SET languages = '{en}' WHERE school_id = ?", school.id);
    translate("給食", "プリン（卵・乳）", "Lunch", "Pudding (milk)");
    openPage();
    browser.script(
        """
        const json = Response.prototype.json;
        Response.prototype.json = async function () {
          const text = JSON.stringify(await json.call(this));
          return JSON.parse(text, (key, value) => (key === "showOriginal" ? undefined : value));
        };
        """);
    choose("en");

    browser.click("#show-notices");
    browser.awaitText("#notice-list", "プリン");
    assertThat(browser.find("#notice-list").getText()).doesNotContain("Pudding");
  }

  private void translate(String title, String body, String newTitle, String newBody) {
    deployment.db.sql(
        """
        INSERT INTO rendering (school_id, text_hash, kind, title, body, faithful, check_version)
        VALUES (?, text_hash(?, ?), 'en', ?, ?, true, 99)
        """,
        school.id,
        title,
        body,
        newTitle,
        newBody);
  }

  private static void setPhoneTo(String language) {
    browser
        .driver()
        .executeCdpCommand(
            "Emulation.setUserAgentOverride",
            Map.of(
                "userAgent",
                browser.script("return navigator.userAgent"),
                "acceptLanguage",
                language));
  }
}
