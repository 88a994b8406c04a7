package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import org.asunani.testing.Browser;
import org.asunani.testing.Browser.Screen;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** A phone, and for each test a new school on the real function. It is Tuesday 19 January. */
@Tag("browser")
abstract class PageFixture {
  private static final String HAS_SETTLED =
      """
      const isKept = name => arguments[0] in JSON.parse(localStorage[`asunani.${name}`] ?? "{}");
      return location.hash.endsWith(arguments[0]) && !!document.querySelector("#days .day, .closure")
        && isKept("helplines") && isKept("copy") && (!arguments[1] || navigator.serviceWorker.controller !== null)
        && "loaded" in document.body.dataset;
      """;

  static TestDeployment deployment;
  static Browser browser;

  static FrontEnd frontEnd;
  TestDeployment.School school;
  String code;

  @BeforeAll
  static void start() {
    deployment = new TestDeployment();
    browser = Browser.start();
    frontEnd = new FrontEnd(deployment.url());
  }

  @AfterAll
  static void stop() {
    browser.close();
    frontEnd.close();
    deployment.close();
  }

  @BeforeEach
  void addSchool() {
    deployment.clock.set("2027-01-19T20:00:00+09:00");
    deployment.model.reset();
    frontEnd = new FrontEnd(frontEnd);
    frontEnd.servesWorker = false;
    school =
        deployment
            .newSchool()
            .notice("run", "持久走の練習", "1月20日（水）の体育は持久走です。\nタオルと水筒を持ってくること。", "1-A", "2027-01-20")
            .notice("exam", "学年末考査", "2月22日（月）から4日間。範囲表は2月8日に配ります。", null, "2027-02-22")
            .notice("bicycle", "自転車通学者へ", "ヘルメットを着用すること。1年の駐輪場は体育館裏です。");
    deployment.db.sql(
        """
        INSERT INTO timetable_day (school_id, class_name, weekday, lessons, bring, school_year)
        SELECT ?, '1-A', weekday, replace(lessons, ' ', chr(10)), bring, year
        FROM (VALUES (1, '数学 社会 音楽 英語 国語 情報', 'タブレット'),
                     (2, '英語 理科 家庭 家庭 数学 国語', '英和辞典'),
                     (3, '国語 数学 英語 体育 理科 社会', '体操服')) AS week (weekday, lessons, bring),
             unnest('{2026-04-01,2027-04-01}'::date[]) year
        """,
        school.id);
    deployment.db.sql("UPDATE notice SET updated_at = '2027-01-18' WHERE school_id = ?", school.id);
    code = school.code("1-A");
    browser.screen(Screen.PHONE).dark(false);
  }

  @AfterEach
  void leavesNoScriptErrorOrPolicyViolation() {
    var errors = browser.consoleErrors();
    browser.reset();
    cdp("Storage.clearDataForOrigin", Map.of("origin", frontEnd.url(), "storageTypes", "all"));
    assertThat(errors).isEmpty();
  }

  void openPage() {
    openPage(code);
  }

  /** Returns once the page has kept its copy, and has its worker if that is served. */
  void openPage(String itsCode) {
    browser.open(frontEnd.url() + "#" + itsCode);
    browser.eventually(
        () ->
            assertThat(browser.script(HAS_SETTLED, itsCode, frontEnd.servesWorker))
                .isEqualTo(true));
  }

  /** The next visit downloads every file, as a first one does. */
  static void forgetFiles() {
    cdp("Network.clearBrowserCache", Map.of());
  }

  /** As on another day: the page is loaded afresh, from the home screen. */
  void visitAgain() {
    browser.open("about:blank").open(frontEnd.url());
  }

  /** Everything that the page has put in the browser's storage. */
  static String stored() {
    return (String) browser.script("return JSON.stringify(localStorage)");
  }

  /** Makes the device believe that this much more time has passed since it kept its copies. */
  static void ageCopies(Duration time) {
    browser.script(
        """
        const copies = JSON.parse(localStorage["asunani.copy"]);
        Object.values(copies).forEach(copy => (copy.offset += arguments[0]));
        localStorage["asunani.copy"] = JSON.stringify(copies);
        """,
        time.toMillis());
  }

  void plan(String day, String lessons, String due, String ends) {
    deployment.db.sql(
        """
        INSERT INTO timetable_change (school_id, class_name, school_year, day, lessons, bring, due, ends, notes, no_school)
        VALUES (?, '1-A', '2026-04-01', ?::date, replace(?, ' ', chr(10)), '', ?, ?::time, '', false)
        """,
        school.id,
        day,
        lessons,
        due,
        ends);
  }

  void close(String from, String to, String reason) {
    deployment.db.sql(
        """
        INSERT INTO closure (id, school_id, first_day, last_day, reason, created_at)
        VALUES (gen_random_uuid(), ?, ?::date, ?::date, ?, now())
        """,
        school.id,
        from,
        to,
        reason);
  }

  /** The card of that day in the week. */
  static String inWeek(String date) {
    return "#week-days [data-date='" + date + "']";
  }

  static Map<String, Object> cdp(String command, Map<String, Object> parameters) {
    return browser.driver().executeCdpCommand(command, parameters);
  }

  /** The page checks itself only when the test calls {@code timer.run()}. */
  void openPageHoldingItsTimer() {
    var added =
        browser
            .driver()
            .executeCdpCommand(
                "Page.addScriptToEvaluateOnNewDocument",
                Map.of("source", "window.setInterval = (run, ms) => window.timer = {run, ms}"));
    openPage();
    browser.driver().executeCdpCommand("Page.removeScriptToEvaluateOnNewDocument", added);
  }

  void set(String key, String columns) {
    deployment.db.sql(
        "UPDATE notice SET " + columns + " WHERE school_id = ? AND key = ?", school.id, key);
  }

  static void awaitCount(String css, long expected) {
    browser.eventually(() -> assertThat(count(css)).as(css).isEqualTo(expected));
  }

  void ask(String question) {
    browser.type("#question", question, Keys.ENTER);
  }

  /** Waits for the latest reply to be in this state. */
  WebElement reply(String state) {
    return browser.find(".turn:last-child .reply[data-state=" + state + "]");
  }

  static void paste(String text) {
    browser.script(
        "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
        browser.find("#question"),
        text);
  }

  /** The page's timers fire at once, and their lengths are kept in {@code pauses}. */
  static void skipPauses() {
    browser.script(
        """
        const real = setTimeout;
        window.pauses = [];
        window.setTimeout = (action, ms) => {
          if (!new Error().stack.includes("/page/")) return real(action, ms);
          pauses.push(ms);
          return real(action);
        };
        """);
  }

  static void comeBackToThePage() {
    browser.script("document.dispatchEvent(new Event('visibilitychange'))");
  }

  static void choose(String language) {
    browser.script(
        """
        const choice = document.getElementById("language");
        choice.value = arguments[0];
        choice.dispatchEvent(new Event("change"));
        """,
        language);
  }

  /** Gives the school one more helpline of its own. */
  void addHelpline(String name, String contact, String hours) {
    deployment.db.sql(
        "INSERT INTO helpline SELECT ?, count(*) + 1, ?, ?, ? FROM helpline WHERE school_id = ?",
        school.id,
        name,
        contact,
        hours,
        school.id);
  }

  /** Waits until a finger could reach all of this link with no scrolling: nothing covers it. */
  static void awaitTappable(String within, String href) {
    String reached =
        """
        return [...document.querySelectorAll(`${arguments[0]} a[href="${arguments[1]}"]`)].some(a => {
          const {left, width, top, bottom} = a.getBoundingClientRect();
          return [top + 2, bottom - 2].every(y => a.contains(document.elementFromPoint(left + width / 2, y)));
        });
        """;
    browser.eventually(
        () ->
            assertThat(browser.script(reached, within, href))
                .as("%s in view in %s", href, within)
                .isEqualTo(true));
  }

  /** Waits until this is on the screen with no scrolling, and nothing covers it. */
  static void awaitInView(String css) {
    String seen =
        """
        const {left, width, top, height} = arguments[0].getBoundingClientRect();
        return arguments[0].contains(document.elementFromPoint(left + width / 2, top + height / 2));
        """;
    browser.eventually(
        () -> assertThat(browser.script(seen, browser.find(css))).as(css).isEqualTo(true));
  }

  /** Checks the page as it stands, without scrolling it or changing the screen. */
  static void inspectInPlace(String state) {
    if (Boolean.getBoolean("asunani.test.screenshots")) {
      browser.screenshot("help-" + state);
    }
    browser.assertNoSidewaysScroll();
    browser.assertAccessible();
  }

  /** Shown or not. */
  static long count(String css) {
    return (Long) browser.script("return document.querySelectorAll(arguments[0]).length", css);
  }

  /** Checks the page as it stands on each kind of screen, with pictures if they are asked for. */
  static void inspect(String state) {
    for (Screen screen : new Screen[] {Screen.NARROW, Screen.ZOOMED, Screen.DESK, Screen.PHONE}) {
      browser.screen(screen).dark(screen == Screen.NARROW);
      if (count(".turn") > 0) {
        browser.script("scrollTo(0, document.body.scrollHeight)");
      }
      if (Boolean.getBoolean("asunani.test.screenshots")) {
        browser.screenshot("student-" + state + "-" + screen);
      }
      browser.assertNoSidewaysScroll();
      if (screen == Screen.NARROW || screen == Screen.DESK) {
        browser.assertAccessible();
      }
    }
  }
}
