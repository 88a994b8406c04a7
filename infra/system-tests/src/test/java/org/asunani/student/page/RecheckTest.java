package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.asunani.student.page.FrontEnd.Reply;
import org.asunani.student.reply.RefusalTexts;
import org.asunani.testing.Browser.Screen;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;

/** What it costs to leave the page open, with the list and a notice on the screen. */
class RecheckTest extends PageFixture {
  private static final String COUNT_OPEN_READS =
      """
      const real = fetch;
      window.openReads = 0;
      window.fetch = async (...request) => {
        openReads++;
        try {
          const reply = await real(...request);
          await reply.clone().text();
          return reply;
        } finally {
          setTimeout(() => openReads--);
        }
      };
      """;

  private static final String WITHDRAWN = RefusalTexts.of("not_found", Language.JAPANESE);

  @Test
  void anUnchangedClassCostsOneRequestAndAChangeIsReadOnce() {
    openANotice();
    assertThat(recheck()).containsExactly("304 /api/class");

    set("run", "withdrawn_at = now()");
    assertThat(recheck())
        .containsExactlyInAnyOrder(
            "200 /api/class", "200 /api/digest", "200 /api/notices", "404 /api/notices");

    assertThat(frontEnd.replies).allMatch(Reply::conditional);
    assertWithdrawn();
    assertThat(recheck()).containsExactly("304 /api/class");
  }

  @Test
  void readsThatFailedAfterAChangeAreTriedAgainThoughTheClassIsUnchanged() {
    openANotice();
    set("run", "withdrawn_at = now()");
    frontEnd.unavailable = "/api/notices";
    assertThat(recheck()).containsExactly("200 /api/class", "200 /api/digest");
    assertThat(nextCheckMillis()).isBetween(20_000.0, 40_000.0);

    frontEnd.unavailable = "nothing";
    assertThat(recheck())
        .containsExactlyInAnyOrder("304 /api/class", "200 /api/notices", "404 /api/notices");
    assertWithdrawn();
  }

  @Test
  void aStudentWhoIsWaitingSendsNoTag() {
    openANotice();
    frontEnd.replies.clear();
    comeBackToThePage();

    browser.eventually(
        () ->
            assertThat(frontEnd.replies)
                .filteredOn(reply -> !reply.conditional())
                .extracting(Reply::path)
                .containsExactlyInAnyOrder("/api/help", "/api/class", "/api/notices"));
  }

  @Test
  void aRefusedRecheckSaysNothingSendsNoMoreAndComesAgainSooner() {
    openANotice();
    String shown = browser.driver().getPageSource();
    frontEnd.toTurnAway.set(100);

    recheck();
    double first = nextCheckMillis();
    recheck();

    assertThat(frontEnd.requests).containsExactly("/api/class?locale=ja");
    assertThat(browser.driver().getPageSource()).isEqualTo(shown);
    assertThat(nextCheckMillis()).isBetween(20_000.0, 40_000.0).isNotEqualTo(first);

    frontEnd.toTurnAway.set(0);
    recheck();
    assertThat(nextCheckMillis()).isEqualTo(50_000.0);
  }

  @Test
  void aRecheckThatIsRefusedAfterAStudentActedIsMadeAgainWithoutATag() {
    openANotice();
    set("run", "withdrawn_at = now()");
    frontEnd.replies.clear();
    frontEnd.toTurnAway.set(1);

    browser.script(
        "import(document.querySelector('script[src]').src.replace('start', 'api')).then(api => api.events.dispatchEvent(new Event('acted')))");

    browser.awaitText("#notice-content", WITHDRAWN);
    assertThat(frontEnd.replies)
        .filteredOn(reply -> !reply.conditional())
        .extracting(Reply::path)
        .contains("/api/class");
  }

  @Test
  void whenRepliesLoseTheirTagsEveryRecheckReadsWhatIsShown() {
    openANotice();
    frontEnd.dropsTags = true;
    recheck();

    set("run", "withdrawn_at = now()");
    recheck();

    assertWithdrawn();
    assertThat(frontEnd.replies).noneMatch(Reply::conditional);
  }

  private void openANotice() {
    browser.screen(Screen.DESK);
    openPageHoldingItsTimer();
    browser.awaitText("#notice-list", "学年末考査");
    browser.script(COUNT_OPEN_READS);
    browser.click("#notice-list .notice-row");
    browser.awaitText("#notice-content", "タオルと水筒");
    // Opening it set off a recheck, whose requests must not be counted with the next one's.
    recheck();
    browser.eventually(() -> assertThat(browser.script("return openReads")).isEqualTo(0L));
  }

  /** Runs one to its end, and returns what the function replied. */
  private List<String> recheck() {
    frontEnd.requests.clear();
    frontEnd.replies.clear();
    browser.script("return timer.run()");
    return frontEnd.replies.stream().map(reply -> reply.status() + " " + reply.path()).toList();
  }

  private static double nextCheckMillis() {
    return ((Number) browser.script("return timer.ms")).doubleValue();
  }

  private static void assertWithdrawn() {
    assertThat(browser.find("#notice-content").getText()).contains(WITHDRAWN);
    assertThat(count(".tomorrow .notice-row")).isZero();
    assertThat(count("#notice-list .notice-row")).isEqualTo(2);
  }

  @Test
  void aReleaseThatHasNoDigestStillHasItsNoticesRechecked() {
    openANotice();
    set("run", "withdrawn_at = now()");
    frontEnd.nextReply.put("/api/digest", Map.entry(404, "{\"reason\":\"not_found\"}"));

    recheck();

    assertWithdrawn();
    assertThat(nextCheckMillis()).isLessThanOrEqualTo(40_000.0);
  }
}
