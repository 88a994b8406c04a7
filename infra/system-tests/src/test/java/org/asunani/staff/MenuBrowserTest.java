package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.IapSignIn;
import org.asunani.testing.Browser;
import org.asunani.testing.Browser.Screen;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

@Tag("browser")
class MenuBrowserTest extends MailFixture {
  private static final String STAFF = "sato@example.org";
  private static final String EVERY_ROLE = "TEACHER SAFEGUARDING FINANCE ADMIN";

  @AutoClose static final Browser browser = Browser.start();

  @ParameterizedTest
  @CsvSource({
    "TEACHER, /schools/north/closures",
    "SAFEGUARDING, /schools/north/help",
    "FINANCE, /finance",
    "ADMIN, /admin/schools",
    EVERY_ROLE + ", /schools/north/week",
    EVERY_ROLE + ", /admin/prices"
  })
  void theMenuIsOneLineAtADeskAndOneButtonOnAPhone(String roles, String page) {
    signIn(roles);
    for (String language : List.of("en", "ja")) {
      String name = "menu-" + roles.replace(' ', '-') + page.replace('/', '-') + "-" + language;
      browser
          .screen(Screen.DESK)
          .open(console.url() + "/language?to=" + language + "&back=" + page);
      assertOneLine(".menu");
      browser.screen(Screen.SMALL_DESK);
      assertOneLine(".menu");
      assertThat(browser.all(".menu-button")).isEmpty();
      openEachHeading(name + "-desk");

      browser.screen(Screen.NARROW).assertNoSidewaysScroll();
      assertOneLine(".menu-button");
      assertThat(browser.all(".menu")).isEmpty();
      browser.click(".menu-button summary");
      openEachHeading(name + "-phone");
    }
  }

  @Test
  void aHeadingWorksByKeyboardAndShowsThatItHoldsThisPage() {
    signIn(EVERY_ROLE);
    browser.open(console.url() + "/language?to=en&back=/schools/north/links");
    WebElement heading = browser.find(".menu summary[aria-current]");
    assertThat(heading.getText()).isEqualTo("Set up");

    heading.sendKeys(Keys.ENTER);
    press(Keys.TAB);
    assertThat(focused()).isEqualTo(browser.find(".menu a[aria-current=page]"));
    browser.assertAccessible();
    press(Keys.ESCAPE);
    assertThat(browser.all(".menu [open]")).isEmpty();
    assertThat(focused()).isEqualTo(heading);

    press(Keys.SPACE);
    assertThat(browser.all(".menu [open]")).hasSize(1);
    press(Keys.chord(Keys.SHIFT, Keys.TAB));
    assertThat(browser.all(".menu [open]")).isEmpty();

    heading.click();
    browser.find(".who").click();
    assertThat(browser.all(".menu [open]")).isEmpty();

    browser.screen(Screen.NARROW).chooseFromMenu("/finance/invoice");
    browser.awaitText("h1", "Invoice");
    browser.assertAccessible();
    assertThat(browser.consoleErrors()).isEmpty();
  }

  @Test
  void aHeadingWithOneEntryIsJustThatEntry() {
    signIn("SAFEGUARDING");
    browser.open(console.url() + "/language?to=en&back=/");

    assertThat(browser.all(".menu > *"))
        .map(WebElement::getText)
        .containsExactly("Calls for help", "Helplines", "Audit trail");
  }

  private static void assertOneLine(String css) {
    assertThat(browser.find(css).getRect().getHeight()).as("height of %s", css).isLessThan(55);
  }

  private static void openEachHeading(String screenshot) {
    for (WebElement heading : browser.all(".menu summary")) {
      heading.click();
      browser.assertNoSidewaysScroll();
    }
    assertThat(browser.all(".menu [open]")).hasSizeLessThan(2);
    if (Boolean.getBoolean("asunani.test.screenshots")) {
      browser.screenshot(screenshot);
    }
  }

  private static WebElement focused() {
    return browser.driver().switchTo().activeElement();
  }

  private static void press(CharSequence key) {
    focused().sendKeys(key);
  }

  private void signIn(String roles) {
    for (String name : roles.split(" ", -1)) {
      Role role = Role.valueOf(name);
      console.hire(STAFF, role, role.isPerSchool() ? north.school : null);
    }
    browser.reset().screen(Screen.DESK);
    browser.driver().executeCdpCommand("Network.enable", Map.of());
    var headers = Map.of(IapSignIn.HEADER, console.header(STAFF));
    browser.driver().executeCdpCommand("Network.setExtraHTTPHeaders", Map.of("headers", headers));
  }
}
