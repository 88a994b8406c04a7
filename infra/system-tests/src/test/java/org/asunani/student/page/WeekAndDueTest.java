package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WebElement;

class WeekAndDueTest extends PageFixture {
  @Test
  void theNextSchoolDayLeadsFromFourOClockOrFromHomeTimeIfThatIsLater() {
    plan("2027-01-22", "国語", "", "16:30");
    deployment.clock.set("2027-01-22T16:10:00+09:00");
    openPage();
    assertThat(firstScreensDays()).containsExactly("2027-01-22", "2027-01-23", "2027-01-25");

    deployment.clock.set("2027-01-22T16:31:00+09:00");
    comeBackToThePage();
    browser.eventually(
        () ->
            assertThat(firstScreensDays())
                .containsExactly("2027-01-25", "2027-01-22", "2027-01-23"));
    browser.click("#show-week");
    browser.awaitText("#week-title", "来週");
  }

  @Test
  void theWeekGoesBackAndForthAsFarAsItIsKnown() {
    plan("2027-01-12", "書写", "", null);
    plan("2027-02-02", "美術", "", null);
    openPage();
    browser.click("#show-week");
    assertThat(browser.all(inWeek("2027-01-18"))).as("Monday is folded away").isEmpty();
    browser.click("#week-days summary");
    browser.awaitText(inWeek("2027-01-18"), "タブレット");
    inspect("week");

    browser.click("#week-before");
    browser.awaitText(inWeek("2027-01-11"), "成人の日");
    browser.awaitText(inWeek("2027-01-12"), "書写");
    for (int weeks = 0; weeks < 7; weeks++) {
      browser.click("#week-before");
    }
    browser.find(inWeek("2026-11-30"));
    browser.find("#week-before[aria-disabled=true]");

    browser.click("#week-now");
    browser.click("#week-after");
    frontEnd.unavailable = "/api/week";
    browser.click("#week-after");
    browser.find("#week-days .problem");
    frontEnd.unavailable = "nothing";
    browser.click("#week-days button");
    browser.awaitText(inWeek("2027-02-02"), "美術");

    deployment.db.sql("DELETE FROM timetable_change WHERE school_id = ?", school.id);
    comeBackToThePage();
    browser.awaitText(inWeek("2027-02-02"), "英和辞典");
  }

  @Test
  void theSuggestionsOpenTheScreensAndAskNothing() {
    openPage();

    browser.click("#suggest-week");
    browser.awaitText("#week-title", "来週");
    browser.driver().navigate().back();
    browser.click("#suggest-due");
    browser.find("#due-list");

    assertThat(frontEnd.requests).doesNotContain("/api/chat");
  }

  @Test
  void withNoDueDaysItDoesNotSayThatNothingIsDueAndListsNoticesThatNameADay() {
    school.notice("fee", "教材費について", "1月27日（水）までに担任へ提出してください。");
    openPage();

    browser.click("#show-due");

    assertThat(browser.find("#due-list").getText())
        .containsSubsequence("提出物がないとは限らない", "1月27日(水)", "本文の日付です", "教材費について", "ほかのお知らせ", "学年末考査");
    inspect("due-in-prose");
  }

  @Test
  void aTickStaysOnTheDeviceUntilItsThingChanges() {
    plan("2027-01-21", "国語", "漢字ノート\n健康カード", null);
    set("bicycle", "due = '2027-01-25'");
    openPage();
    browser.click("#show-due");
    frontEnd.requests.clear();

    browser.click(".ticks li:nth-child(2) .tick");
    browser.click(".with-notice input");
    inspect("ticked");
    assertThat(frontEnd.requests)
        .allMatch(url -> url.startsWith("/api/class?") || url.startsWith("/api/notices?"));

    set("bicycle", "due = '2027-01-22'");
    visitAgain();
    browser.click("#show-due");
    browser.awaitText("#due-list", "1月22日");
    assertThat(browser.all(".ticks li:has(:checked)"))
        .map(WebElement::getText)
        .containsExactly("健康カード");
  }

  @Test
  void thingsDueAreNamedOutlastAClosureAndHaveOneBoxWhenCorrected() {
    plan("2027-01-21", "国語", "連絡帳", null);
    close("2027-01-21", "2027-01-21", "台風のため");
    set("bicycle", "due = '2027-01-22'");
    school.notice("later", "【訂正】自転車通学者へ", "25日までです。");
    set("later", "corrects = 'bicycle', due = '2027-01-25'");
    openPage();
    choose("en");

    browser.click("#show-due");

    browser.awaitText("#due-list .named", "book");
    assertThat(browser.find("#due-list").getText())
        .containsSubsequence(
            "Jan 21", "Ask the teacher", "連絡帳", "Jan 22", "Out of date", "Jan 25", "Correction");
    assertThat(count(".with-notice input")).isOne();
    inspect("due-changed");
  }

  @Test
  void theCalendarsAddressIsInThePagesLanguageAndHoldsNoCode() {
    openPage();
    choose("vi");
    browser.click("#show-week");

    browser.click(".week-view .to-calendar");

    awaitInView("#calendar .lag");
    browser.awaitText("#calendar .lag", "chậm một ngày");
    String address = browser.find("#calendar-address").getDomProperty("value");
    assertThat(address).endsWith("locale=vi").doesNotContain(code);
    assertThat(browser.find("#calendar-app").getDomAttribute("href"))
        .isEqualTo(address.replace("http:", "webcal:"));
    assertThat((String) browser.script("return fetch(arguments[0]).then(r => r.text())", address))
        .contains("BEGIN:VCALENDAR", "学年末考査");
  }

  private static List<String> firstScreensDays() {
    return browser.all("#days .day").stream().map(day -> day.getDomAttribute("data-date")).toList();
  }
}
