package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.IapSignIn;
import org.asunani.testing.Browser;
import org.asunani.testing.TestConsole;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pages for retention, export and closing, in a real browser. */
@Tag("browser")
class LeavingBrowserTest extends ConsoleFixture {
  @AutoClose final Browser browser = Browser.start();

  @Test
  void anAdminConfirmsTheRetentionAndClosesASchool(@TempDir Path folder) throws IOException {
    SchoolId north = console.addSchool("north", "1-A");
    console.hire(TestConsole.FIRST_ADMIN, Role.TEACHER, north);
    Importing.csv(console, north, "plan", "key,title\na,Race");
    db.sql("UPDATE deployment SET retention_awaits_warning = true");
    var headers = Map.of(IapSignIn.HEADER, console.header(TestConsole.FIRST_ADMIN));
    browser.driver().executeCdpCommand("Network.enable", Map.of());
    browser.driver().executeCdpCommand("Network.setExtraHTTPHeaders", Map.of("headers", headers));

    browser.open(console.url() + "/schools/north/export").awaitText("main", "notices.csv");
    inspect("leaving-export");
    Path file =
        Files.writeString(
            folder.resolve("closures.csv"),
            "date,reason,class,open\n2027-02-03,学級閉鎖,1-A,\n2027-02-11,,,yes\n");
    browser.open(console.url() + "/schools/north/closures").find("#file").sendKeys(file.toString());
    browser.click("form[action$='/import'] summary");
    inspect("leaving-days-off");
    browser.click("#preview");
    browser.awaitText("table", "学級閉鎖");
    inspect("leaving-days-off-preview");
    browser.click("#apply");
    browser.awaitText("[role=status]", "2 件を追加しました");

    browser.click(".standing a");
    browser.awaitText("h1", "保存期間");
    inspect("leaving-retention");
    browser.click("form[action$='/confirm'] button");
    browser.awaitText(".standing", "削除が始まります");

    browser.open(console.url() + "/admin/schools/north").click("#leaving");
    browser.awaitText("h1", "利用終了");
    inspect("leaving-school");
    browser.type("#confirm", "north");
    browser.click("#close-school");
    browser.awaitText("[role=status]", "利用を終了しました");
    assertThat(browser.consoleErrors()).isEmpty();
  }

  private void inspect(String name) {
    for (Browser.Screen screen : List.of(Browser.Screen.PHONE, Browser.Screen.DESK)) {
      browser.screen(screen).assertNoSidewaysScroll();
      if (Boolean.getBoolean("asunani.test.screenshots")) {
        browser.screenshot(name + "-" + screen.name().toLowerCase(Locale.ROOT));
      }
    }
    browser.assertAccessible();
  }
}
