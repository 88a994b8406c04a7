package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ClosureBannerTest extends PageFixture {
  @Test
  void aClassThatHasSchoolDespiteAClosureIsToldSo() {
    close("2027-01-20", "2027-01-20", "台風のため");
    deployment.db.sql(
        """
        INSERT INTO timetable_change
        SELECT school_id, '1-A', '2027-01-20', '校外学習', '', false, '2026-04-01', ARRAY[id]
        FROM closure WHERE school_id = ?
        """,
        school.id);
    openPage();

    browser.awaitText(".closure", "台風のため");
    browser.awaitText(".closure-plan", "登校日です");
    browser.awaitText(".tomorrow .lessons", "校外学習");
    inspect("own-plan");
    Map.of(
            "ja-easy",
            "がっこうが あります",
            "en",
            "has school",
            "pt",
            "tem aula",
            "vi",
            "vẫn đi học",
            "zh",
            "照常上课")
        .forEach(
            (language, words) -> {
              choose(language);
              browser.awaitText(".closure-plan", words);
            });

    deployment.db.sql("UPDATE timetable_change SET lessons = '', no_school = true");
    comeBackToThePage();
    browser.eventually(() -> assertThat(count(".closure-plan")).isZero());
    browser.awaitText(".closure", "台風のため");
  }

  @Test
  void aClosureAppearsAboveBothTabsOfAnOpenPageInEachLanguageAndGoesWhenLifted() {
    openPage();
    assertThat(count(".closure")).isZero();
    close("2027-01-20", "2027-01-20", "<b>大雪</b>のため");

    browser.click("#show-notices");
    browser.awaitText(".closure", "<b>大雪</b>のため");
    browser.click("#show-ask");
    browser.awaitText(".closure-end", "1月21日(木)");
    assertThat(count(".tomorrow .lessons, .tomorrow .bring")).isZero();
    Map.of(
            "ja-easy",
            "やすみです",
            "en",
            "No school",
            "pt",
            "Não tem aula",
            "vi",
            "Nghỉ học",
            "zh",
            "不上课")
        .forEach(
            (language, words) -> {
              choose(language);
              browser.awaitText(".closure-days", words);
            });

    deployment.db.sql("DELETE FROM closure");
    comeBackToThePage();
    browser.eventually(() -> assertThat(count(".closure")).isZero());
  }

  @Test
  void inTheSummerItSaysUntilWhenAndWhatToBringOnTheFirstDayBack() {
    deployment.clock.set("2027-07-22T09:00:00+09:00");
    close("2027-07-21", "2027-08-31", "夏季休業");
    openPage();

    browser.awaitText(".closure-days", "8月31日(火)");
    browser.awaitText(".day.next", "9月1日(水)");
    browser.awaitText(".day.next .bring", "体操服");
    inspect("summer");
  }

  @Test
  void aBreakIsSaidOnceOnTheFirstScreenAndOnceInTheWeek() {
    deployment.clock.set("2026-12-29T09:00:00+09:00");
    close("2026-12-26", "2027-01-07", "冬休み");
    school.notice("winter", "冬休み", "安全に過ごしましょう。", null, "2026-12-26");
    set("winter", "last_day = '2027-01-07'");
    openPage();

    assertThat(browser.find("body").getText()).containsOnlyOnce("冬休み");
    browser.click(".closure .own");
    browser.awaitText("#notice-content", "安全に過ごしましょう。");
    browser.click("#notice-sheet [data-close]");
    browser.click("#show-week");
    browser.awaitText(inWeek("2027-01-04"), "1月4日(月) – 1月7日(木)");
    browser.click("#week-before");
    browser.awaitText(inWeek("2026-12-28"), "12月28日(月) – 1月3日(日)");
    assertThat(browser.find("body").getText()).containsOnlyOnce("冬休み");
    inspect("break");
  }

  @Test
  void aWholeWeekThatHasJustBeenClosedIsWhatTheWeekOpensOn() {
    deployment.clock.set("2027-01-18T07:00:00+09:00");
    set("run", "withdrawn_at = now()");
    openPage();
    close("2027-01-18", "2027-01-22", "学級閉鎖");

    comeBackToThePage();
    browser.find("#week-badge:not(:empty)");
    browser.click("#show-week");

    browser.awaitText(inWeek("2027-01-18"), "学級閉鎖");
  }

  @Test
  void aClosedDaySaysThatItsLunchAndItsTripAreOff() {
    school.notice("lunch", "給食", "カレー", null, "2027-01-20");
    close("2027-01-20", "2027-01-20", "台風のため");
    openPage();

    assertThat(browser.find(".tomorrow").getText()).containsSubsequence("休みが優先です", "給食や遠足", "カレー");
    browser.click("#show-week");
    assertThat(browser.find(inWeek("2027-01-20")).getText())
        .containsSubsequence("台風のため", "休みの日のためのお知らせは、そのままです", "持久走の練習");
    inspect("closed-day");
  }
}
