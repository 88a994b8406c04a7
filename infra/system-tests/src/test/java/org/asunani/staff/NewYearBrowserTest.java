package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.IapSignIn;
import org.asunani.testing.Browser;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

@Tag("browser")
class NewYearBrowserTest {
  private static final String ADMIN = "admin@example.org";

  @AutoClose final Browser browser = Browser.start();
  @AutoClose final TestDeployment deployment = new TestDeployment();
  @AutoClose final TestConsole console = new TestConsole(deployment.db, deployment.clock);

  @Test
  void anAdminRenamesAndRetiresClassesAndStartsTheYear() {
    var school =
        deployment
            .newSchool()
            .notice("uniform", "制服のきまり", "冬服は10月から。")
            .notice("welcome", "入学式の集合", "8時に教室。", "1-A", "2027-04-08")
            .notice("zoo", "遠足", "水筒を持参。", "1-A", "2027-03-01");
    deployment.db.sql("UPDATE notice SET school_year = '2027-04-01' WHERE key = 'welcome'");
    deployment.newSchool();
    console.hire(ADMIN, Role.ADMIN, null);
    browser.driver().executeCdpCommand("Network.enable", Map.of());
    browser
        .driver()
        .executeCdpCommand(
            "Network.setExtraHTTPHeaders",
            Map.of("headers", Map.of(IapSignIn.HEADER, console.header(ADMIN))));

    browser.open(console.url() + "/admin/schools/" + school.id);
    inspect("year-school-settings");
    browser.click("#classes a[href$='1-A']");
    browser.awaitText("#retire", "お知らせ 2 件");
    inspect("year-class");
    browser.type("#new_name", "1-桜", Keys.ENTER);
    browser.awaitText("[role=status]", "「1-桜」に変更しました");
    browser.click("#classes a[href$='1-B']");
    browser.click("#retire button");
    browser.awaitText("[role=status]", "「1-B」を廃止しました");

    browser.click("a[href$='" + school.id + "/new-year']");
    browser.awaitText("#dated", "入学式の集合");
    inspect("year-preview");
    browser.click("#early");
    browser.click("#preview button");
    browser.awaitText("[role=status]", "2027年度を開始しました");
    browser.awaitText("#standing", "制服のきまり");

    browser.chooseFromMenu("/admin/new-year");
    browser.awaitText("main", "2027年度 開始済み");
    inspect("year-all");
    browser.click("input[name=school]");
    browser.click("#check-all");
    browser.click("#start-all");
    browser.awaitText("main", "45 日より長く");
    inspect("year-check");
    browser.click("#early");
    browser.click("#start-all");
    browser.awaitText("[role=status]", "1 校で新年度を開始しました");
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
