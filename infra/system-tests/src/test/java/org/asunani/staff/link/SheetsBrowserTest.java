package org.asunani.staff.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_PUBLIC_URL;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.asunani.link.LinkCode;
import org.asunani.migration.Migrator;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.address.PublicUrl;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.IapSignIn;
import org.asunani.staff.school.setup.Schools;
import org.asunani.testbed.Login;
import org.asunani.testing.Browser;
import org.asunani.testing.Browser.Screen;
import org.asunani.testing.Printout;
import org.asunani.testing.Printout.Paper;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A school's sheets on paper, with every name as long as it can be. */
@Tag("browser")
class SheetsBrowserTest {
  private static final String ADDRESS =
      "https://asunani-student-123456789012.asia-northeast1.run.app";
  private static final String LABEL = "保".repeat(30);

  @AutoClose final TestDatabase db = TestDatabase.migratedBy(Migrator::migrate);

  @AutoClose
  final TestConsole console =
      new TestConsole(db.env(Login.STAFF).with(ASUNANI_PUBLIC_URL, ADDRESS), new TestClock());

  @AutoClose final Browser browser = Browser.start();

  @Test
  void eachClassHasOnePageThatCanBeScanned(@TempDir Path folder) throws IOException {
    SchoolId school = console.addSchool("north", "1-A", "組".repeat(50));
    console.arrange(
        Schools.edit(
            school, new Schools.Edit("校".repeat(200), null, null, null, null, null, null)));
    console.hire("teacher@example.org", Role.TEACHER, school);
    var headers = Map.of(IapSignIn.HEADER, console.header("teacher@example.org"));
    browser.driver().executeCdpCommand("Network.enable", Map.of());
    browser.driver().executeCdpCommand("Network.setExtraHTTPHeaders", Map.of("headers", headers));

    browser.open(console.url() + "/schools/north/links");
    browser.type("#label", LABEL);
    browser.click("#year option[value='2027-04-01']");
    browser.click("#print-all");
    browser.find(".sheet");
    browser.screen(Screen.SMALL).assertNoSidewaysScroll();
    assertOneToAPage(Paper.A4);
    assertOneToAPage(Paper.B5);

    var order = new Links.Order(YearChoice.NEXT, LABEL, false);
    Links.Batch batch =
        console.arrange(Links.createForAll(Role.TEACHER, school, order, n -> LinkCode.random()));
    String file = QrSheet.document(batch, new PublicUrl(ADDRESS));
    browser.open(Files.writeString(folder.resolve("sheets.html"), file).toUri());
    browser.assertAccessible();
    assertOneToAPage(Paper.LETTER);
  }

  private void assertOneToAPage(Paper paper) throws IOException {
    List<String> links =
        browser.all(".sheet .code").stream().map(code -> ADDRESS + "/#" + code.getText()).toList();

    assertThat(Printout.of(browser, paper))
        .as("%s", paper)
        .hasSize(2)
        .allSatisfy(page -> assertThat(page.text()).contains("tomorrow", "31/03/2028"))
        .extracting(Printout.Page::scanned)
        .isEqualTo(links);
  }
}
