package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.IapSignIn;
import org.asunani.staff.school.Classes;
import org.asunani.testbed.Login;
import org.asunani.testing.Browser;
import org.asunani.testing.TestConsole;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The banners and warnings, and acting on them, in a real browser. */
@Tag("browser")
class WarningsBrowserTest extends MailFixture {
  private static final String STAFF = "sato@example.org";

  @AutoClose static final Browser browser = Browser.start();

  @AfterEach
  void nothingBrokeThePolicy() {
    assertThat(browser.consoleErrors()).isEmpty();
  }

  @Test
  void aTeacherWhoIsAlsoInSafeguardingComesBackToACallAndALeakedLink() {
    console.arrange(Classes.add(north.school, "1-B"));
    console.hire(STAFF, Role.TEACHER, north.school);
    console.hire(STAFF, Role.SAFEGUARDING, north.school);
    north.callForHelp("bullying");
    db.sql("SELECT note_link_flood('north', ?, ?::timestamptz)", north.link, now());
    db.sql(
        """
        SET session_replication_role = replica;
        INSERT INTO message
        SELECT 'north', gen_random_uuid(), CASE n WHEN 0 THEN '1-B' ELSE '1-A' END, '',
               ?::timestamptz - (300 - n) * interval '1 second',
               CASE n WHEN 0 THEN '遠足はいつ？' ELSE left(md5(n::text), 12) END, '', '{}', true
        FROM generate_series(0, 160) n
        """,
        now());

    signIn(STAFF);
    browser.awaitText(".overused", "1-A #1 のリンクから");
    browser.click("#classes a");
    browser.find("#grid");
    browser.awaitText(".overused", "1-A #1 のリンクから");
    inspect("warnings-week");
    browser.chooseFromMenu("/questions");
    browser.awaitText("article:nth-of-type(2)", "遠足はいつ？");
    inspect("warnings-questions");
    confirm(".overused button");
    browser.awaitText("main", "いま印刷するか");
    media("print");
    assertThat(browser.all(".standing")).isEmpty();
    media("screen");

    browser.chooseFromMenu("/questions");
    browser.click(".tabs a[href$='1-A']");
    browser.awaitText(".toolbar button", "160件");
    assertThat(browser.all(".overused")).isEmpty();
    inspect("warnings-one-class");
    confirm(".toolbar button");
    browser.awaitText(".tabs", "すべてのクラス（1）");

    browser.click(".standing a");
    browser.awaitText("article", "いじめ");
    inspect("warnings-calls");
    browser.click("article button");
    browser.awaitText("[role=status]", "確認済み");
    assertThat(browser.all(".standing")).isEmpty();

    browser.open(console.url() + "/language?to=en&back=/schools/north/helplines");
    browser.awaitText("main", "shown here in English");
    inspect("warnings-helplines");
  }

  @Test
  void anAdminFindsWhoWasNotReached() {
    console.hire(STAFF, Role.SAFEGUARDING, north.school);
    server.refusals.put(STAFF, "550 no such user");
    north.callForHelp("abuse");
    school("south", "南中学校").callForHelp("abuse");
    nextSweep();

    signIn(TestConsole.FIRST_ADMIN);
    browser.awaitText(".standing", "南中学校");
    inspect("warnings-admin");
    trySweep(db.env(Login.STAFF));
    browser.open(console.url() + "/language?to=en&back=/admin/schools");
    browser.awaitText(".banner.warn", "Mail is not set up");
    inspect("warnings-no-mail");
    browser.click(".standing a[href$='/north']");
    browser.awaitText("h1", "School north");
  }

  private String now() {
    return clock.instant().toString();
  }

  private void signIn(String email) {
    browser.reset().screen(Browser.Screen.DESK);
    browser.driver().executeCdpCommand("Network.enable", Map.of());
    browser
        .driver()
        .executeCdpCommand(
            "Network.setExtraHTTPHeaders",
            Map.of("headers", Map.of(IapSignIn.HEADER, console.header(email))));
    browser.open(console.url());
  }

  private static void confirm(String button) {
    browser.click(button);
    browser.driver().switchTo().alert().accept();
  }

  private static void media(String type) {
    browser.driver().executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", type));
  }

  private static void inspect(String name) {
    for (Browser.Screen screen : List.of(Browser.Screen.PHONE, Browser.Screen.DESK)) {
      browser.screen(screen).assertNoSidewaysScroll();
      if (Boolean.getBoolean("asunani.test.screenshots")) {
        browser.screenshot(name + "-" + screen.name().toLowerCase(Locale.ROOT));
      }
    }
    browser.assertAccessible();
  }
}
