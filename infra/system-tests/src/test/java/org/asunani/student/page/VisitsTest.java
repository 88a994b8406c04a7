package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.asunani.student.page.FrontEnd.Reply;
import org.asunani.testing.Browser.Screen;
import org.asunani.testing.Firefox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What it costs to open the page, and to open it again. */
class VisitsTest extends PageFixture {
  private static final String LIST_FOLLOWED_CLASS =
      """
      const read = path => performance.getEntriesByType("resource").find(r => r.name.includes(path));
      return read("/api/notices").startTime >= read("/api/class").responseStart;
      """;

  @ParameterizedTest
  @EnumSource(names = {"PHONE", "DESK"})
  void aFirstVisitIsCompressedAndASecondMakesThreeRequestsBeforeItDraws(Screen screen) {
    browser.screen(screen);
    openPage();
    if (screen == Screen.DESK) {
      browser.awaitText("#notice-list", "学年末考査");
    }
    assertThat(frontEnd.replies).extracting(Reply::encoding).containsOnly("gzip");
    assertThat(frontEnd.bytes).hasValueLessThan(60_000);
    browser.open("about:blank");
    report("First visit, " + screen);

    openPage();
    if (screen == Screen.DESK) {
      browser.awaitText("#notice-list", "学年末考査");
      assertThat(browser.script(LIST_FOLLOWED_CLASS)).isEqualTo(true);
      frontEnd.replies.removeIf(reply -> reply.path().equals("/api/notices"));
    }
    awaitThreeRequests();
    report("Second visit, " + screen);
  }

  @Test
  void firefoxKeepsTheFilesToo(@TempDir Path profile) throws IOException {
    try (var firefox = new Firefox(profile)) {
      firefox.open(frontEnd.url() + "#" + code);
      firefox.awaitText(".tomorrow", "持久走の練習");
      browser.eventually(
          () -> assertThat(frontEnd.replies).extracting(Reply::path).contains("/api/help"));
      firefox.open("about:blank");
      report("First visit, Firefox");

      firefox.open(frontEnd.url() + "#" + code);
      firefox.awaitText(".tomorrow", "持久走の練習");
      awaitThreeRequests();
      report("Second visit, Firefox");
    }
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
                .extracting(reply -> reply.status() + " " + reply.path())
                .containsExactlyInAnyOrder("304 /", "200 /api/class", "200 /api/help"));
  }

  /** Prints the figures that docs/student-page.md gives, and starts counting afresh. */
  private void report(String visit) {
    System.out.printf(
        "%s: %d requests, %d bytes%n",
        visit, frontEnd.requests.size(), frontEnd.bytes.getAndSet(0));
    frontEnd.requests.clear();
    frontEnd.replies.clear();
  }
}
