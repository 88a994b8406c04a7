package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.emulator.Citations.citingBest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.asunani.emulator.Script;
import org.asunani.testing.Firefox;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@Tag("browser")
class FirefoxTest {
  @Test
  void aStudentReadsTheDayAsksOpensASourceTicksSearchesFindsHelpAndGoesOffline(
      @TempDir Path profile) throws IOException {
    try (var firefox = new Firefox(profile);
        var deployment = new TestDeployment()) {
      deployment.clock.set("2027-01-19T20:00:00+09:00");
      var school =
          deployment
              .newSchool()
              .notice("run", "持久走の練習", "タオルと水筒を持ってくること。", "1-A", "2027-01-20")
              .notice("bicycle", "自転車通学者へ", "ヘルメットを着用すること。");
      school.notice("form", "同意書", "", "1-A", null);
      deployment.db.sql("UPDATE notice SET due = '2027-01-26' WHERE key = 'form'");
      var frontEnd = new FrontEnd(deployment.url());
      var rest = new CountDownLatch(1);
      deployment.model.script(
          call ->
              Script.start()
                  .text("持久走には、")
                  .await(rest)
                  .then(Script.saying("タオルがいります。" + citingBest(call))));

      firefox.open(frontEnd.url() + "#" + school.code("1-A"));
      firefox.awaitText(".tomorrow", "持久走の練習");

      firefox.type("#question", "持久走には何がいる？" + Keys.ENTER);
      firefox.awaitText(".reply[data-state=streaming]", "持久走には、");
      rest.countDown();
      firefox.awaitText(".reply[data-state=done]", "持久走には、タオルがいります。");

      firefox.click(".source");
      firefox.awaitText("#notice-content", "タオルと水筒を持ってくること。");
      firefox.click("#notice-sheet [data-close]");

      firefox.click("#show-week");
      firefox.awaitText("#week-days", "持久走の練習");
      firefox.click("#week-after");
      firefox.awaitText("#week-days", "同意書");
      firefox.click("#show-due");
      firefox.click("#due-list .tick input");
      assertThat(firefox.evaluate("localStorage['asunani.ticks']")).contains("2027-01-26");

      firefox.click("#show-notices");
      firefox.type("#search", "ヘルメット" + Keys.ENTER);
      firefox.awaitText("#search-status", "1件");
      firefox.awaitText("#notice-list", "自転車通学者へ");

      firefox.click("#help-button");
      firefox.awaitText("#help-sheet a[href='tel:0120078310']", "0120-0-78310");
      assertThat(firefox.evaluate("document.documentElement.scrollWidth <= innerWidth"))
          .isEqualTo("true");
      assertThat(firefox.consoleErrors()).isEmpty();

      firefox.await("navigator.serviceWorker.controller");
      firefox.open("about:blank");
      frontEnd.close();
      firefox.open(frontEnd.url());
      firefox.awaitText("#age", "きょう保存した内容です");
      firefox.click("#show-week");
      firefox.awaitText("#week-days", "持久走の練習");
    }
  }
}
