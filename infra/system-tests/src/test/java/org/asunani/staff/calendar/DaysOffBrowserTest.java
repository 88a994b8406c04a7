package org.asunani.staff.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.IapSignIn;
import org.asunani.testing.Browser;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WebElement;

@Tag("browser")
class DaysOffBrowserTest {
  private static final String TEACHER = "teacher@example.org";

  @AutoClose final Browser browser = Browser.start();
  @AutoClose final TestDeployment deployment = new TestDeployment();
  @AutoClose final TestConsole console = new TestConsole(deployment.db, deployment.clock);

  @Test
  void aPlansDaysOffAndATyphoonReachTheStudent() {
    var school = deployment.newSchool();
    console.hire(TEACHER, Role.TEACHER, new SchoolId(school.id));
    deployment.db.sql(
        """
        INSERT INTO timetable_change (school_id, class_name, day, lessons, bring, no_school, school_year)
        VALUES (?, '1-B', '2027-01-20', '校外学習', '', false, '2026-04-01')
        """,
        school.id);

    open(TestConsole.FIRST_ADMIN, "/");
    browser.chooseFromMenu("/admin/closures");
    browser.type("#reason", "台風のため臨時休校");
    browser.script("document.querySelector('#last').value = '2027-01-20'");
    browser.click("#add");
    browser.awaitText("[role=status]", "1-B");
    inspect("closures-board");

    open(TEACHER, "/schools/" + school.id + "/week?class=1-B");
    browser.awaitText(".head", "台風のため臨時休校");
    assertThat(browser.find(".despite").isSelected()).isFalse();
    inspect("week-closed-day");
    browser.click(".despite");
    browser.click("#save");
    browser.find(".banner.good");
    assertThat(browser.find(".despite").isSelected()).isTrue();

    open(TEACHER, "/schools/" + school.id + "/import");
    browser.type("#pasted", "日付,行事\n2027-01-22,振替休日(土曜参観分)\n2027-02-01,休校\n2027-03-25,春休み(~4/6)");
    browser.click("main form button");
    browser.awaitText("#offers", "春休み");
    var offers = browser.all("#offers [type=checkbox]");
    assertThat(offers).hasSize(3).noneMatch(WebElement::isSelected);
    offers.get(0).click();
    offers.get(2).click();
    inspect("closures-preview");
    browser.click("#import");
    browser.awaitText("[role=status]", "休業日を2件登録しました");

    school.notice("typed", "学級閉鎖", "", "1-A", "2027-02-03");
    browser.click("#holidays button");
    browser.awaitText("#holidays", "休みに戻す");
    browser.awaitText("#offers", "学級閉鎖");
    inspect("closures-school");

    browser.reset().open(deployment.url() + "/#" + school.code("1-A"));
    browser.awaitText("body", "台風のため臨時休校");
    browser.awaitText("body", "振替休日(土曜参観分)");
    assertThat(browser.consoleErrors()).isEmpty();
  }

  /** As IAP does, the header goes with every request. */
  private void open(String email, String path) {
    browser.driver().executeCdpCommand("Network.enable", Map.of());
    browser
        .driver()
        .executeCdpCommand(
            "Network.setExtraHTTPHeaders",
            Map.of("headers", Map.of(IapSignIn.HEADER, console.header(email))));
    browser.open(console.url() + path);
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
