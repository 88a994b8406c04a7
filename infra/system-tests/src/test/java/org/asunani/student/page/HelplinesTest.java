package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.asunani.config.Setting;
import org.asunani.emulator.Script;
import org.asunani.help.DefaultHelplines;
import org.asunani.help.HelpText;
import org.asunani.student.reply.HelpReply;
import org.asunani.student.reply.RefusalTexts;
import org.asunani.testing.Browser.Screen;
import org.asunani.text.Bundled;
import org.asunani.text.Language;
import org.asunani.text.RuleLine;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

/** Which helplines a student sees, in what language, and what a tap on one does. */
class HelplinesTest extends PageFixture {
  private static final String SOS = "tel:0120078310";
  private static final String OFFERED =
      "\"helplines\":[{\"name\":\"市の相談窓口\",\"contact\":\"045-123-4567\",\"hours\":\"\"}]";

  @BeforeEach
  void holdASmallPhone() {
    browser.screen(Screen.SMALL);
  }

  @ParameterizedTest
  @CsvSource({
    "もう死にたい, JAPANESE, 24時間・毎日",
    "quero morrer, PORTUGUESE, todos os dias",
    "Tôi muốn chết, VIETNAMESE, mỗi ngày",
    "我不想活了, CHINESE, 每天24小时"
  })
  void theNumbersComeFirstAndInTheLanguageWritten(String call, Language language, String hours) {
    openPage();
    ask(call);

    assertThat(reply("support").getText())
        .containsSubsequence("0120-0-78310", hours, HelpText.in(language));
    assertThat(browser.find(".reply > .text").getDomAttribute("lang")).isEqualTo(language.tag());
    awaitTappable(".reply", SOS);
    awaitTappable(".reply", "tel:0120997777");
    inspectInPlace("support-" + language.tag());
  }

  @ParameterizedTest
  @EnumSource(names = {"VIETNAMESE", "CHINESE"})
  void thePageSpeaks(Language language) {
    school.monthlyLimit("0");
    openPage();
    choose(language.tag());
    browser.awaitText(".tomorrow", language == Language.CHINESE ? "明天" : "Ngày mai");
    inspectInPlace("open-" + language.tag());
    browser.click("#suggestions button");

    assertThat(reply("refused").getText())
        .contains(RefusalTexts.of("spend_limit_reached", language))
        .contains(DefaultHelplines.of("JP", language).get(0).hours());
    inspectInPlace("refused-" + language.tag());
  }

  @Test
  void contactsAreTappedHoweverTheSchoolWroteThem() {
    addHelpline("SOS", "0120ー0ー78310", "");
    addHelpline("無料電話", "0120-99-7777（無料）", "");
    addHelpline("チャット", "www.example.jp", "");
    addHelpline("教育センター", "０４５－１２３－４５６７ / #7119", "");
    addHelpline("保健室", "204", "8:30-16:30");
    openPage();
    ask("もう死にたい");
    reply("support");

    assertThat(hrefs(".reply"))
        .containsExactly(
            SOS, "tel:0120997777", "https://www.example.jp", "tel:0451234567", "tel:%237119");
    assertThat(reply("support").getText()).contains("045-123-4567", "#7119", "204");
    browser.script("document.querySelector('.reply li:nth-child(3)').scrollIntoView()");
    inspectInPlace("contacts");
  }

  @Test
  void eachListedContactGivesExactlyItsLinks() {
    openPage();
    var all = new SoftAssertions();
    for (RuleLine line : RuleLine.read("contacts.txt", Bundled.text("page/contacts.txt"))) {
      List<String> cells = Splitter.on('|').trimResults().splitToList(line.text());
      Object links =
          browser.script(
              """
              const [name, contact] = arguments;
              return import("/page/contact.js").then(({linksIn}) =>
                linksIn({name, contact}).map(link => link.href).join(" "));
              """,
              line.heading(),
              cells.get(0));
      all.assertThat(links).as(cells.get(0)).isEqualTo(cells.get(1));
    }
    all.assertAll();
  }

  @Test
  void aSchoolThatListsOnlyRoomsGetsADefaultToTapNearTheTop() {
    for (int floor = 1; floor <= 6; floor++) {
      addHelpline("相談室", "南館" + floor + "階 " + floor + "10号室", "8:30-16:30");
    }
    openPage();
    ask("もう死にたい");

    awaitTappable(".reply", SOS);
    assertThat(hrefs(".reply")).containsExactly(SOS);
    assertThat(count(".reply .helpline")).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource({
    "PT, tel:116111",
    "US, tel:988",
    "GB, tel:08001111",
    "BR, tel:188",
    "IE, tel:1800666666",
    "CA, tel:18006686868",
    "AU, tel:1800551800",
    "VN, tel:111",
    "KE, https://findahelpline.com"
  })
  void aSchoolAbroadHasItsOwnCountrysHelpline(String country, String href) {
    deployment.db.sql("UPDATE school SET country = ? WHERE school_id = ?", country, school.id);
    openPage();
    browser.click("#help-button");

    awaitTappable("#help-sheet", href);
    assertThat(hrefs("#help-sheet")).doesNotContain(SOS);
  }

  @ParameterizedTest
  @CsvSource({"PT, tel:116111", "KE, https://findahelpline.com"})
  void thePageCarriesTheHelplineOfTheDeploymentsCountry(String country, String href) {
    try (var instance =
            deployment.startInstance(env -> env.with(Setting.ASUNANI_COUNTRY, country));
        var abroad = new FrontEnd("http://127.0.0.1:" + instance.port())) {
      abroad.unavailable = "/api/";
      browser.open(abroad.url());

      awaitTappable(".entry", href);
      assertThat(hrefs(".starting")).containsExactly(href);
    }
  }

  @Test
  void defaultsThatWereSavedInEnglishAreReadInJapanese() {
    addHelpline("チャイルドライン (Childline Japan)", "0120-99-7777", "16:00-21:00");
    addHelpline("Nurse", "Room 1", "Mornings");
    openPage();
    browser.click("#help-button");

    assertThat(browser.find("#help-sheet").getText())
        .contains("12月29日〜1月3日は休み", "Nurse", "Mornings")
        .doesNotContain("Childline Japan");
  }

  @Test
  void theSchoolsOwnOutlastAnOutageAndAReloadButNotTheirRemovalOrAnotherClass() {
    addHelpline("市の相談窓口", "045-123-4567", "");
    openPage();
    // What an instance gives that has never reached the database.
    var standIn = HelpReply.withoutSchool("JP").toJson(Language.JAPANESE);
    frontEnd.nextReply.put("/api/help", Map.entry(200, standIn.toString()));
    frontEnd.nextReply.put(
        "/api/chat", Map.entry(200, "event: support\ndata: " + standIn + "\n\n"));
    browser.driver().navigate().refresh();
    browser.find(".day");
    ask("もう死にたい");
    awaitTappable(".reply", "tel:0451234567");
    assertThat(hrefs("#help-sheet")).containsExactly("tel:0451234567");

    browser.open(frontEnd.url() + "#0000-0000-0000-0000");
    awaitTappable(".entry", SOS);

    deployment.db.sql("DELETE FROM helpline WHERE school_id = ?", school.id);
    openPage();
    browser.eventually(() -> assertThat(hrefs("#help-sheet")).startsWith(SOS));
  }

  @Test
  void aSchoolWhoseHelplinesCannotBeReadStillOpensAndHasTheDefaults() {
    addHelpline("市の相談窓口", "045-123-4567", "");
    deployment.db.sql("REVOKE SELECT ON helpline FROM asunani_student");
    try {
      browser.open(frontEnd.url() + "#" + code);
      browser.find(".day");
      browser.click("#help-button");
      awaitTappable("#help-sheet", SOS);
    } finally {
      deployment.db.sql("GRANT SELECT ON helpline TO asunani_student");
    }
  }

  @Test
  void helplinesOnAnAnswerStandUnderItWithAGentleLine() {
    openPage();
    frontEnd.nextReply.put(
        "/api/chat",
        Map.entry(
            200,
            "event: delta\ndata: {\"text\":\"タオルがいります。\"}\n\n"
                + "event: done\ndata: {\"messageId\":\"m\",\"sources\":[],%s}\n\n"
                    .formatted(OFFERED)));
    ask("持久走には何がいる？");

    assertThat(reply("done").getText())
        .containsSubsequence("タオルがいります。", HelpText.gentleLine(Language.JAPANESE));
    awaitTappable(".offer", "tel:0451234567");
    inspectInPlace("gentle");
  }

  @Test
  void helplinesOnARefusalStandAboveIt() {
    addHelpline("市の相談窓口", "045-123-4567", "");
    deployment.model.script(call -> Script.start().finish(Script.Finish.SAFETY));
    openPage();
    ask("持久走には何がいる？");

    assertThat(reply("refused").getText())
        .containsSubsequence("045-123-4567", RefusalTexts.of("blocked", Language.JAPANESE));
    awaitTappable(".offer", "tel:0451234567");
    inspectInPlace("gentle-refused");
  }

  @Test
  void helplinesOnABusySearchStayAboveTheResultsUntilTheNextSearch() {
    openPage();
    browser.click("#show-notices");
    frontEnd.nextReply.put(
        "/api/search", Map.entry(429, "{\"reason\":\"busy\",%s}".formatted(OFFERED)));
    browser.type("#search", "ヘルメット", Keys.ENTER);

    browser.awaitText("#search-status", "近い順");
    assertThat(browser.find("#notices-view").getText())
        .containsSubsequence("045-123-4567", "自転車通学者へ");
    awaitTappable(".offer", "tel:0451234567");
    inspectInPlace("gentle-search");

    browser.click("#search-status button");
    assertThat(count(".offer")).isZero();
  }

  @Test
  void aCallForHelpInTheOnlyBoxOfASchoolWithNoModelGetsHelplines() {
    deployment.db.sql("UPDATE school SET uses_model = false WHERE school_id = ?", school.id);
    openPage();
    browser.click("#show-notices");
    browser.type("#search", "Tôi muốn chết", Keys.ENTER);

    browser.awaitText(".offer", HelpText.gentleLine(Language.VIETNAMESE));
    awaitTappable(".offer", SOS);
    inspectInPlace("search-call");
  }

  private static List<String> hrefs(String within) {
    Object hrefs =
        browser.script(
            "return [...document.querySelectorAll(arguments[0])].map(a => a.getAttribute('href'))",
            within + " a");
    return ((List<?>) hrefs).stream().map(String::valueOf).toList();
  }
}
