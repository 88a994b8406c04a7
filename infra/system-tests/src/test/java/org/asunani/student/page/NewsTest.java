package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NewsTest extends PageFixture {
  @Test
  void whatHasChangedSinceTheLastVisitIsMarkedForOneVisit() {
    openPage();
    assertThat(count(".news, .badge:not(:empty)")).as("a first visit").isZero();
    browser.open("about:blank");
    deployment.clock.set("2027-01-19T21:00:00+09:00");
    plan("2027-01-20", "国語 音楽", "", null);
    plan("2027-01-26", "理科", "", null);
    school.notice("far", "卒業式", "体育館で行います。", null, "2027-03-15");
    set("far", "updated_at = '2027-01-19T20:30:00+09:00'");

    visitAgain();

    browser.awaitText(".tomorrow .changed", "変更あり");
    browser.awaitText("#week-badge", "2");
    browser.awaitText("#notices-badge", "1");
    assertThat(count(".today .news")).isZero();
    inspect("news");
    browser.click("#show-notices");
    assertThat(browser.find("#recent-notices").getText())
        .contains("新着", "卒業式")
        .doesNotContain("学年末考査");
    assertThat(browser.all("#notices-badge *")).isEmpty();
    inspect("new-notices");

    browser.click("#class-button");
    browser.click("#keep-class");
    browser.script(
        """
        const family = JSON.parse(localStorage["asunani.family"]);
        family[arguments[0]] = {class: "1-B", school: ""};
        localStorage["asunani.family"] = JSON.stringify(family);
        """,
        school.code("1-B"));
    browser.click("#class-sheet [data-close]");
    comeBackToThePage();
    for (String other : List.of("1-B", "1-A")) {
      browser.click("#siblings [aria-current=false]");
      browser.awaitText("#class-name", other);
    }
    browser.awaitText(".tomorrow .changed", "変更あり");
    browser.find("#question");

    visitAgain();
    browser.click("#show-week");
    browser.awaitText(inWeek("2027-01-20"), "音楽");
    assertThat(count(".news, .badge:not(:empty)")).isZero();
  }

  @Test
  void neitherTheDaysPassingNorAnotherLanguageIsNews() {
    openPage();
    deployment.clock.set("2027-02-15T09:00:00+09:00");

    visitAgain();
    browser.awaitText(".today", "2月15日");
    choose("en");
    browser.click("#show-week");
    browser.click("#week-after");

    browser.awaitText(inWeek("2027-02-22"), "学年末考査");
    assertThat(count(".news, .badge:not(:empty)")).isZero();
  }
}
