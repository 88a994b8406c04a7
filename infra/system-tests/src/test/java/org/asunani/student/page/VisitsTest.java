package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.asunani.student.page.FrontEnd.Reply;
import org.asunani.testing.Browser.Screen;
import org.asunani.testing.Firefox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What it costs to open the page, and to open it again. */
class VisitsTest extends PageFixture {
  private static final String LIST_FOLLOWED_CLASS =
      """
      const read = path => performance.getEntriesByType("resource").find(r => r.name.includes(path));
      return read("/api/notices").startTime >= read("/api/class").responseStart;
      """;

  @BeforeEach
  void serveTheWorker() {
    frontEnd.servesWorker = true;
    forgetFiles();
  }

  @Test
  void aFirstVisitTransfersAtMost60KilobytesBeforeItsFirstCard() {
    // What follows the first card waits for one of these.
    frontEnd.unavailable = "/screens.js";
    frontEnd.nextReply.put("/api/digest", Map.entry(503, ""));
    // Without timers the page does not reload for the script that it lacks.
    var added =
        cdp(
            "Page.addScriptToEvaluateOnNewDocument",
            Map.of("source", "window.setTimeout = () => 0"));

    browser.open(frontEnd.url() + "#" + code).find(".day");

    cdp("Page.removeScriptToEvaluateOnNewDocument", added);
    browser.eventually(() -> assertThat(stored()).contains("asunani.helplines"));
    assertThat(frontEnd.replies).extracting(Reply::encoding).containsOnly("gzip");
    assertThat(frontEnd.bytes.get() + frontEnd.headerBytes.get()).isLessThan(60_000);
    report("To the first card");
  }

  @Test
  void aSecondVisitMakesThreeRequestsAndAWideScreensListFollowsTheDays() {
    browser.screen(Screen.DESK);
    openPage();
    browser.awaitText("#notice-list", "学年末考査");
    browser.open("about:blank");
    report("First visit, wide");

    openPage();

    browser.awaitText("#notice-list", "学年末考査");
    assertThat(browser.script(LIST_FOLLOWED_CLASS)).isEqualTo(true);
    frontEnd.replies.removeIf(reply -> reply.path().equals("/api/notices"));
    awaitThreeRequests();
    report("Second visit, wide");
  }

  @Test
  void firefoxKeepsTheFilesToo(@TempDir Path profile) throws IOException {
    try (var firefox = new Firefox(profile)) {
      firefox.open(frontEnd.url() + "#" + code);
      firefox.await("navigator.serviceWorker.controller");
      firefox.open("about:blank");
      report("First visit, Firefox");

      firefox.open(frontEnd.url() + "#" + code);
      firefox.awaitText(".tomorrow", "持久走の練習");
      awaitThreeRequests();
      report("Second visit, Firefox");
    }
  }

  @Test
  void aVisitCountsOnceHoweverOftenItsPageReadsTheClass() {
    openPageHoldingItsTimer();
    choose("en");
    browser.awaitText(".tomorrow", "Tomorrow");
    deployment.clock.set("2027-01-19T20:05:00+09:00");
    browser.script("return timer.run()");

    browser.eventually(
        () ->
            assertThat(
                    deployment.db.sql("SELECT times FROM use_day WHERE school_id = ?", school.id))
                .containsExactly("1"));
  }

  @Test
  void aPageWhoseFilesAreAskedOfAnotherReleaseReloadsAndOpens() {
    browser.open(frontEnd.url());
    browser.find("#code");
    String html = (String) browser.script("return fetch('/').then(reply => reply.text())");
    browser.open("about:blank");
    frontEnd.nextReply.put(
        "/", Map.entry(200, html.replaceAll("/page/\\p{XDigit}{16}/", "/page/0123456789abcdef/")));

    openPage();

    assertThat(frontEnd.replies)
        .contains(new Reply("/page/0123456789abcdef/main.js", false, 404, ""));
  }

  private void awaitThreeRequests() {
    browser.eventually(
        () ->
            assertThat(frontEnd.replies)
                // The browser looks for a new worker and manifest when it likes.
                .filteredOn(reply -> !reply.path().matches("/worker.js|/manifest.json|.*/icon.png"))
                .extracting(reply -> reply.status() + " " + reply.path())
                .containsExactlyInAnyOrder("304 /", "200 /api/class", "200 /api/help"));
  }

  /** Prints the figures that docs/student-page.md gives, and starts counting afresh. */
  private void report(String visit) {
    System.out.printf(
        "%s: %d requests, %d bytes of bodies, %d of headers%n",
        visit,
        frontEnd.requests.size(),
        frontEnd.bytes.getAndSet(0),
        frontEnd.headerBytes.getAndSet(0));
    frontEnd.requests.clear();
    frontEnd.replies.clear();
  }
}
