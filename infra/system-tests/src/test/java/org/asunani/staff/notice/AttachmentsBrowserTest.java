package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.IapSignIn;
import org.asunani.staff.link.Links;
import org.asunani.testing.Browser;
import org.asunani.testing.Browser.Screen;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("browser")
class AttachmentsBrowserTest {
  private static final String TEACHER = "teacher@example.org";

  @AutoClose static final Browser browser = Browser.start();
  @AutoClose final TestDeployment deployment = new TestDeployment();
  @AutoClose final TestConsole console = new TestConsole(deployment.db, deployment.clock);
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"ja", "en"})
  void aBlackboardAndAScanNeedOnlyATitle(String language) throws IOException {
    SchoolId school = console.addSchool("north", "1-A");
    String code = console.arrange(Links.create(school, "1-A")).code().printed();
    console.hire(TEACHER, Role.TEACHER, school);
    var headers = Map.of(IapSignIn.HEADER, console.header(TEACHER), "Accept-Language", language);
    var driver = browser.reset().driver();
    driver.executeCdpCommand("Network.enable", Map.of());
    driver.executeCdpCommand("Network.setExtraHTTPHeaders", Map.of("headers", headers));
    driver.executeCdpCommand(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", folder.toString()));

    browser.open(console.url() + "/schools/north/notices/new").type("#title", "Tomorrow");
    browser.click("#audience option[value*='1-A']");
    browser.find("#file").sendKeys(file("blackboard.jpg") + "\n" + file("scan.pdf"));
    browser.click("#save");
    browser.awaitText(".tick", "scan.pdf");
    look("#file", "asked-" + language);
    browser.click("#fit");
    browser.click("#save");
    look(".originals", "list-" + language);
    browser.click("a[href*='notices/edit']");
    look("#holds", "edit-" + language);
    browser.open(console.url() + "/schools/north/export");
    look("a[href*=originals]", "export-" + language);
    browser
        .open(console.url() + "/schools/north/notices/new")
        .type("#title", "Correction: Tomorrow");
    browser.click("#audience option[value*='1-A']");
    browser.click("#save");
    browser.find(".originals");
    browser.open(console.url() + "/schools/north/notices/settle");
    look(".tie", "settle-" + language);

    browser.screen(Screen.PHONE).open(deployment.url() + "/#" + code).find(".day");
    browser.script(
        "const it = document.getElementById('language'); it.value = arguments[0];"
            + " it.dispatchEvent(new Event('change'))",
        language);
    browser.click("#show-notices");
    browser.click("#notice-list .notice-row:has(.mark)");
    browser.eventually(
        () ->
            assertThat(browser.find(".photo img").getDomProperty("naturalWidth"))
                .isNotEqualTo("0"));
    look(".photo", "student-" + language);
    browser.click(".attachment > button");
    browser.eventually(
        () -> assertThat(folder.resolve("Tomorrow.pdf")).hasSameBinaryContentAs(file("scan.pdf")));
    browser.screen(Screen.PHONE).click(".photo button");
    look(".photo", "enlarged-" + language);

    browser.script("document.querySelector('dialog[open]').close()");
    browser.click("#notice-list .notice-row:has(.mark)");
    browser.find("dialog[open] .photo img");
    String downloads =
        "return performance.getEntriesByType('resource').filter(it => it.name.includes('/api/original')).length";
    assertThat(browser.script(downloads)).as("nothing is fetched twice").isEqualTo(2L);
    assertThat(browser.consoleErrors()).isEmpty();
  }

  private Path file(String name) throws IOException {
    return Files.write(folder.resolve(name), AttachmentsTest.sample(name));
  }

  private static void look(String at, String name) {
    for (Screen screen : List.of(Screen.PHONE, Screen.DESK)) {
      browser
          .screen(screen)
          .script("arguments[0].scrollIntoView({block: 'center'})", browser.find(at));
      browser.assertNoSidewaysScroll();
      if (Boolean.getBoolean("asunani.test.screenshots")) {
        browser.screenshot("original-" + name + "-" + screen);
      }
    }
    browser.assertAccessible();
  }
}
