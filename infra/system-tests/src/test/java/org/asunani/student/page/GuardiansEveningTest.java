package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.testing.Browser.Screen;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

/** A guardian who reads Portuguese, in a school that has no translations. */
class GuardiansEveningTest extends PageFixture {
  @BeforeEach
  void serveTheWorker() {
    frontEnd.servesWorker = true;
  }

  @ParameterizedTest
  @EnumSource(names = {"NARROW", "PHONE"})
  void readsTheWeekAndWhatIsDueGoesOfflineAndSwitchesToASibling(Screen screen) {
    browser.screen(screen).dark(screen == Screen.NARROW);
    plan("2027-01-22", "国語 数学 英語 学活", "", "13:10");
    plan("2027-01-26", "音楽 体育 理科", "健康カード", null);
    school.notice("form", "校外学習の同意書", "保護者の署名をして提出してください。", "1-A", null);
    set("form", "due = '2027-01-25'");
    String sibling = school.code("1-B");
    openPage();
    choose("pt");
    browser.awaitText("#days > :first-child", "Amanhã");
    inspectInPlace("evening-" + screen);

    browser.click("#show-week");
    browser.awaitText(inWeek("2027-01-22") + " .ends", "13:10");
    browser.click("#week-after");
    assertThat(browser.find(inWeek("2027-01-26")).getText())
        .containsSubsequence("ter.", "26", "Música", "音楽", "Ciências");
    inspectInPlace("week-" + screen);

    browser.click("#show-due");
    assertThat(browser.find("#due-list").getText())
        .containsSubsequence("25", "校外学習の同意書", "26", "健康カード");
    inspectInPlace("due-" + screen);

    browser.click("#class-button");
    inspectInPlace("device-" + screen);
    browser.click("#add-class");
    browser.awaitText("#siblings", "1-A");
    inspectInPlace("add-class-" + screen);
    browser.type("#code", sibling, Keys.ENTER);
    browser.awaitText(".sibling[aria-current=true]", "1-B");
    browser.eventually(() -> assertThat(stored().split("schoolClass", -1)).hasSize(3));

    frontEnd.unreachable = true;
    visitAgain();
    browser.awaitText("#class-name", "1-B");
    browser.click(".sibling[aria-current=false]");
    browser.awaitText("#class-name", "1-A");
    browser.click("#show-week");
    browser.awaitText(inWeek("2027-01-22") + " .ends", "13:10");
    assertThat(browser.find("#age").getText()).contains("Cópia salva hoje", "20:0");
    inspectInPlace("offline-" + screen);

    browser.script("scrollTo(0, document.body.scrollHeight)");
    close("2027-01-20", "2027-01-20", "台風のため");
    frontEnd.unreachable = false;
    browser.script("dispatchEvent(new Event('online'))");
    awaitInView(".closure-days");
    browser.awaitText(inWeek("2027-01-20"), "Mudou");
    assertThat(browser.all("#age")).allMatch(age -> age.getText().isEmpty());
    inspectInPlace("closure-news-" + screen);
  }
}
