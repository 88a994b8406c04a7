package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OfflineTest extends PageFixture {
  @Test
  void theBrowserWouldInstallIt() {
    openPage();

    assertThat(cdp("Page.getAppManifest", Map.of())).containsEntry("errors", List.of());
    assertThat(cdp("Page.getInstallabilityErrors", Map.of()))
        .containsEntry("installabilityErrors", List.of());
  }

  @Test
  void anOldCopySaysHowOldItIsMovesOnWithTheDaysAndGoesAfterFourteen() {
    addHelpline("市の相談窓口", "045-123-4567", "9:00-17:00");
    openPage();
    frontEnd.unreachable = true;

    visitLater(6);
    assertThat(browser.find("#age p").getText()).contains("6日前", "1月19日(火) 20:0");
    browser.awaitText(".today", "1月25日(月)");
    browser.awaitText("#days-help", "045-123-4567");
    inspect("offline");
    browser.click("#show-notices");
    browser.click("#recent-notices .notice-row");
    browser.awaitText("#notice-content", "前に読み込んだ内容");

    visitLater(7);
    assertThat(count("#days .day")).as("the copy ends on 31 January").isZero();
    inspect("offline-beyond");
    browser.click("#days .card button");
    browser.awaitText(inWeek("2027-01-26"), "英和辞典");

    visitLater(2);
    browser.find("#days .problem");
    assertThat(stored()).doesNotContain("英和辞典").contains("045-123-4567");
  }

  @Test
  void aCopyIsShownWhenTheFunctionFailsButNeverAsCurrent() {
    openPage();
    set("run", "withdrawn_at = now()");
    frontEnd.unavailable = "/api/digest";

    visitAgain();
    browser.find("#age p");
    assertThat(count(".tomorrow .notice-row")).as("the class was read").isZero();
    assertThat(stored()).as("the copy is replaced whole or not at all").contains("持久走の練習");

    frontEnd.unavailable = "nothing";
    browser.click("#age button");
    awaitCount("#age p", 0);
    assertThat(stored()).doesNotContain("持久走の練習");
  }

  @Test
  void theCopyGoesWhenItsLinkEndsWithTheNetworkOrWithout() {
    deployment.db.sql(
        "UPDATE class_link SET expires_at = '2027-01-22T00:00+09' WHERE school_id = ?", school.id);
    openPage();
    frontEnd.unreachable = true;
    visitLater(3);
    browser.find("#days .problem");
    assertThat(stored()).doesNotContain("英和辞典");

    frontEnd.unreachable = false;
    browser.click("#days button");
    browser.click("#class-button");
    browser.click("#keep-class");
    browser.eventually(() -> assertThat(stored()).contains("英和辞典"));
    school.revokeLinks("1-A");
    comeBackToThePage();
    browser.find("#code");
    assertThat(stored()).doesNotContain(code, "英和辞典", "1-A");
  }

  @Test
  void aDeviceKeepsOnlyTheLastClassAndNoConversationUnlessAFamilyKeepsTheClass() {
    String second = school.code("1-B");
    String third = deployment.newSchool().code("1-B");
    openPage();
    ask("自転車はどこに止めればいい？");
    reply("done");
    assertThat(stored()).doesNotContain("止めればいい");

    openPage(second);
    assertThat(stored()).doesNotContain(code, "英和辞典");
    assertThat(browser.all("#siblings *")).isEmpty();

    browser.click("#class-button");
    browser.click("#keep-class");
    openPage(third);
    openPage(code);
    assertThat(stored()).contains(code, second).doesNotContain(third);
    browser.click("#class-button");
    inspect("device");
    browser.click("#family-list .link");
    assertThat(stored()).doesNotContain(second);
    browser.click("#forget-class");
    browser.find("#code");
    assertThat(stored()).doesNotContain(code, "英和辞典");
  }

  @Test
  void aReleaseReachesAnInstalledPageAtItsNextVisitAndReplacesItsFiles() {
    openPage();
    String release = (String) browser.script("return caches.keys().then(names => names.join())");

    frontEnd.releaseInPlaceOf(release, "0123456789abcdef");
    visitAgain();

    browser.find(".day");
    assertThat(browser.driver().getPageSource()).contains("/page/0123456789abcdef/");
    browser.eventually(
        () ->
            assertThat(browser.script("return caches.keys()"))
                .isEqualTo(List.of("0123456789abcdef")));
    frontEnd.unreachable = true;
    visitAgain();
    browser.find("#age p");
    assertThat(browser.driver().getPageSource()).contains("/page/0123456789abcdef/");
  }

  private void visitLater(int days) {
    ageCopies(Duration.ofDays(days));
    visitAgain();
    browser.find("#age p, #days .problem");
  }
}
