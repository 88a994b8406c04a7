package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.asunani.migration.Migrator;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.IapSignIn;
import org.asunani.testing.Browser;
import org.asunani.testing.Printout;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("browser")
class LetterBrowserTest {
  @AutoClose final TestDatabase db = TestDatabase.migratedBy(Migrator::migrate);
  @AutoClose final TestConsole console = new TestConsole(db, new TestClock());
  @AutoClose final Browser browser = Browser.start();

  @Test
  void theGuardianLetterAndTheGuideEachPrintOnOneSheet() throws IOException {
    console.addSchool("north", "1-A");
    db.sql("UPDATE school SET languages = '{en,pt,vi}'");
    db.sql("UPDATE deployment SET retention_awaits_warning = true");
    console.hire(TestConsole.FIRST_ADMIN, Role.TEACHER, new SchoolId("north"));
    var headers = Map.of(IapSignIn.HEADER, console.header(TestConsole.FIRST_ADMIN));
    browser.driver().executeCdpCommand("Network.enable", Map.of());
    browser.driver().executeCdpCommand("Network.setExtraHTTPHeaders", Map.of("headers", headers));

    for (String language : List.of("ja", "en")) {
      browser.open(console.url() + "/admin/schools/north/letter?in=" + language);
      browser.find(".handout .subject");
      assertThat(Printout.sheets(browser, Printout.Paper.A4)).as(language).isOne();
      browser.open(console.url() + "/language?to=" + language + "&back=/schools/north/guide");
      browser.find(".handout a[href$='/names']");
      assertThat(Printout.sheets(browser, Printout.Paper.A4)).as("guide in " + language).isOne();
    }
  }
}
