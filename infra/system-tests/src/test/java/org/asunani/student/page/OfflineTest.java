package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OfflineTest extends PageFixture {
  @BeforeEach
  void serveTheWorker() {
    frontEnd.servesWorker = true;
  }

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
  void theCopyGoesWhenItsLinkEndsAndAKeptClassTakesItsNewLink() {
    set("bicycle", "due = '2027-01-25'");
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
    browser.click("#class-sheet [data-close]");
    browser.click("#show-due");
    browser.click(".tick input");
    assertThat(stored()).contains("英和辞典");
    school.revokeLinks("1-A");
    comeBackToThePage();
    browser.find("#code");
    assertThat(stored()).doesNotContain("英和辞典");
    browser.awaitText(".sibling", "新しいQRコードが必要");
    inspect("link-ended");

    String replacement = school.code("1-A");
    openPage(replacement);
    browser.eventually(() -> assertThat(stored()).doesNotContain(code));
    assertThat((String) browser.script("return localStorage['asunani.family']"))
        .contains(replacement);
    browser.click("#show-due");
    browser.find(".ticks :checked");
  }

  @Test
  void aDeviceKeepsOnlyTheLastClassAndNoConversationUnlessAFamilyKeepsTheClass() {
    String second = school.code("1-B");
    String third = deployment.newSchool().code("1-B");
    deployment.db.sql("UPDATE school SET name = 'となりの学校' WHERE school_id = ?", school.id);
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
    browser.click(".keep-too");
    browser.find(".sibling[aria-current=true]");
    browser.click("#class-button");
    inspect("device");
    browser.click("#family-list .link");
    assertThat(stored()).doesNotContain(second);
    browser.click("#forget-class");
    browser.find("#code");
    assertThat(stored()).doesNotContain(code, "英和辞典");
  }

  @Test
  void aKeptClassSecondLinkGetsItsTicksAndRemovingTheClassRemovesBoth() {
    set("bicycle", "due = '2027-01-25'");
    openPage();
    browser.click("#show-due");
    browser.click(".tick input");
    browser.click("#class-button");
    browser.click("#keep-class");
    String second = school.code("1-A");

    openPage(second);
    browser.click("#show-due");
    browser.find(".ticks :checked");
    browser.click("#class-button");
    browser.click("#forget-class");

    browser.find("#code");
    assertThat(stored()).doesNotContain(code, second);
  }

  @Test
  void aFamilyThatAddsNoClassAfterAllLeavesTheNextOneUnkept() {
    openPage();
    browser.click("#class-button");
    browser.click("#add-class");
    browser.find("#code");
    browser.click(".sibling");
    browser.find("#question");
    browser.click("#class-button");
    browser.click("#forget-class");
    browser.find("#code");

    openPage(school.code("1-B"));

    assertThat(browser.script("return localStorage['asunani.family']")).isEqualTo("{}");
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

  @Test
  void onANetworkThatNeverAnswersTheCopyAndItsNoticesOpen() {
    openPage();
    frontEnd.hangs = true;

    visitAgain();
    browser.find("#age p");
    browser.click(".tomorrow .notice-row");

    browser.awaitText("#notice-content", "タオルと水筒");
    browser.awaitText("#notice-content .problem", "前に読み込んだ内容");
    frontEnd.hangs = false;
  }

  @Test
  void aListThatFailedIsReadByTheNextRecheck() {
    openPageHoldingItsTimer();
    frontEnd.unavailable = "/api/notices";
    browser.click("#show-notices");
    browser.find("#search-status .problem");

    frontEnd.unavailable = "nothing";
    browser.script("return timer.run()");

    browser.awaitText("#notice-list", "学年末考査");
  }

  @Test
  void withNoStorageEveryScreenWorksAndKeepingAClassSaysWhyItCannot() {
    var added =
        cdp(
            "Page.addScriptToEvaluateOnNewDocument",
            Map.of("source", "Storage.prototype.setItem = () => { throw new Error('full') }"));
    browser.open(frontEnd.url() + "#" + code);
    cdp("Page.removeScriptToEvaluateOnNewDocument", added);

    browser.click("#suggest-week");
    browser.awaitText(inWeek("2027-01-26"), "英和辞典");
    browser.click("#class-button");
    browser.click("#add-class");

    browser.awaitText("#keep-problem", "保存できません");
  }

  @Test
  void aWorkerIsNotInstalledWithAnotherReleasesTexts() {
    forgetFiles();
    frontEnd.fromAnotherRelease = "/vi.json";
    browser.open(frontEnd.url() + "#" + code);
    browser.eventually(
        () -> assertThat(frontEnd.requests).anyMatch(url -> url.endsWith("/vi.json")));

    browser.eventually(
        () ->
            assertThat(browser.script("return navigator.serviceWorker.getRegistration()"))
                .isNull());
  }

  private void visitLater(int days) {
    ageCopies(Duration.ofDays(days));
    visitAgain();
    browser.find("#age p, #days .problem");
  }
}
