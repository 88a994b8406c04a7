package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.asunani.config.Env;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.IapSignIn;
import org.asunani.staff.money.ceiling.Ceilings;
import org.asunani.staff.money.ceiling.FiscalYear;
import org.asunani.testbed.Login;
import org.asunani.testing.Browser;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/**
 * The finance officer's and the admin's pages, in a real browser, with real students' questions.
 */
@Tag("browser")
class BoardBrowserTest {
  private static final String OFFICER = "finance@example.org";

  @AutoClose static final Browser browser = Browser.start();

  @AutoClose final TestDeployment deployment = new TestDeployment();
  @AutoClose final TestConsole console = new TestConsole(deployment.db, deployment.clock);

  @BeforeEach
  void startAfresh() {
    browser.reset().screen(Browser.Screen.DESK);
    console.hire(OFFICER, Role.FINANCE, null);
  }

  @AfterEach
  void nothingBrokeThePolicy() {
    assertThat(browser.consoleErrors()).isEmpty();
  }

  @Test
  void aFinanceOfficersYear(@TempDir Path folder) throws IOException {
    var school = deployment.newSchool().notice("trip", "遠足", "遠足には水筒を持ってくること。");
    String studentPage = deployment.url() + "/#" + school.code("1-A");

    // The board has voted 16,000 yen. Three months of the default limit take 15,000 of it.
    signIn(OFFICER);
    browser.click("#year a");
    browser.type("#yearly-2026-04", "16,000", Keys.ENTER);
    browser.awaitText("#year-2026-04", "未配分\n¥1,000");
    inspect("finance-ceiling");
    browser.open(console.url() + "/finance/schools/" + school.id);
    browser.type("#monthly", "6000", Keys.ENTER);
    browser.awaitText(
        ".error-summary", "今月 ¥6,000 ＋ 来月以降 ¥12,000 ＝ ¥18,000 で、予算額 ¥16,000 を ¥2,000 超えます");

    // The month's budget arrives as a file. It is too small for a single question.
    browser.chooseFromMenu("/finance/limits");
    Path budget =
        Files.writeString(folder.resolve("予算.csv"), "学校ID,月の上限額,備考\n" + school.id + ",0.5,仮\n");
    browser.find("#file").sendKeys(budget.toString());
    inspect("limits-file");
    browser.click("#preview");
    browser.awaitText("tbody", "5000 0.5");
    inspect("limits-preview");
    browser.click("#apply");
    browser.awaitText("[role=status]", "1件の上限を変更しました");

    ask(studentPage, "今月の質問は上限に達しました");

    // Finance sees why, mistypes a top-up, and mends it.
    signIn(OFFICER);
    browser.awaitText("tbody", "今月の上限額に到達");
    browser.click("tbody a");
    browser.awaitText("#alerts", "（¥0.5）に達しました");
    browser.type("#top_up", "千円", Keys.ENTER);
    browser.awaitText(".error-summary", "今月だけの追加額");
    browser.eventually(
        () ->
            assertThat(browser.script("return document.activeElement.className"))
                .isEqualTo("error-summary"));
    assertThat(browser.find("#top_up").getDomProperty("value")).isEqualTo("千円");
    inspect("finance-school-refused");
    browser.type("#top_up", "1,000", Keys.ENTER);
    browser.awaitText(".figures", "追加額 ¥1,000 を含む");

    ask(studentPage, "水筒");

    // The next month begins without the top-up, and the last one's statement is the ledger's.
    deployment.clock.set("2027-02-01T09:00:00+09:00");
    ask(studentPage, "今月の質問は上限に達しました");
    signIn(OFFICER);
    browser.click("tbody a");
    // This fits only because January has given back what it left unspent.
    browser.type("#monthly", "7900", Keys.ENTER);
    browser.awaitText(".figures", "¥7,900");
    browser.chooseFromMenu("/finance");
    browser.awaitText("#year", "未配分\n¥199");
    browser.click("a[rel=prev]");
    browser.awaitText(".months strong", "2027年1月");
    Money spent = new Money(deployment.db.number("SELECT sum(charged_micros) FROM ledger"));
    assertThat(spent).isGreaterThan(Money.ZERO);
    assertThat(console.as(OFFICER).get(browser.find("#statement").getDomAttribute("href")).body())
        .contains(",JPY,0.5,1000,1000.5,%s,0,%s,".formatted(spent, spent));

    // January's invoice comes, for 100 yen more than the ledger can explain.
    browser.chooseFromMenu("/finance/invoice");
    browser.awaitText("h1", "2027年1月の請求書");
    browser.type("#charges", spent.plus(new Money(100_000_000)).toString());
    browser.type("#rate", "150", Keys.ENTER);
    browser.awaitText("#difference", "+¥100");
    browser.awaitText("#unexplained", "請求額のほうが多く");
    inspect("finance-invoice");

    // The next vote needs proof of use. Once it is entered, the reminder goes.
    browser.chooseFromMenu("/use");
    browser.awaitText(".figures", "回答数\n1");
    browser.awaitText(".figures", "利用額の上限\n2");
    inspect("use");
    browser.awaitText(".standing", "2027年4月からの年度予算が設定されていません");
    browser.click(".standing a");
    browser.type("#yearly-2027-04", "90,000", Keys.ENTER);
    browser.awaitText(".error-summary", "¥94,800 で、予算額 ¥90,000 を ¥4,800 超えます");
    browser.type("#yearly-2027-04", "100,000", Keys.ENTER);
    browser.awaitText("[role=status]", "2027年4月〜2028年3月の予算額は ¥100,000 です");
    assertThat(browser.all(".standing")).isEmpty();
    ask(studentPage, "水筒");

    deployment.clock.set("2027-04-01T09:00:00+09:00");
    signIn(OFFICER);
    browser.awaitText("#year", "予算額\n¥100,000");
    browser.awaitText("#year", "未配分\n¥5,200");
  }

  @Test
  void anAdminSetsUpASchoolAndPausesIt() {
    signIn(TestConsole.FIRST_ADMIN);
    browser.click("a[href='/admin/new-school']");
    browser.type("#name", "凪ヶ丘高校");
    browser.type("#id", "凪", Keys.ENTER);
    browser.awaitText(".error-summary", "学校ID");
    inspect("admin-new-school-refused");
    browser.type("#id", "nagi", Keys.ENTER);
    browser.type("#class", "1-A", Keys.ENTER);
    browser.awaitText("#classes tbody", "1-A");
    browser.type("#email", "teacher@example.org", Keys.ENTER);
    browser.awaitText("tbody", "teacher@example.org");
    browser.click("#pause button");
    browser.awaitText("#pause", "停止中");
    inspect("admin-school");

    Env staff = deployment.db.env(Login.STAFF);
    String link =
        CommandRun.of(staff, deployment.clock, "link", "create", "nagi", "1-A").succeeded().strip();
    ask(deployment.url() + link.substring(link.indexOf("/#")), "質問の受付を止めています");

    signIn(TestConsole.FIRST_ADMIN);
    inspect("admin-schools");
    browser.click("form[action='/admin/pause'] button");
    browser.driver().switchTo().alert().accept();
    browser.awaitText(".banner", "全校で質問を停止しています");
    browser.chooseFromMenu("/admin/prices");
    browser.type("#model", "llama");
    browser.type("#input", "0.1");
    browser.type("#output", "20", Keys.ENTER);
    browser.awaitText("tbody", "llama global 2027-01-19 0.1 0.1 20");
    inspect("admin-prices");
    browser.click("button[aria-label*=llama]");
    browser.driver().switchTo().alert().accept();
    browser.eventually(() -> assertThat(browser.find("tbody").getText()).doesNotContain("llama"));
    browser.chooseFromMenu("/admin/staff");
    browser.type("#q", "teacher@example.org", Keys.ENTER);
    browser.awaitText(".links", "nagi");
    inspect("admin-staff");
    browser.chooseFromMenu("/audit");
    browser.awaitText("tbody", "単価を削除しました");
    inspect("audit");
    browser.open(console.url() + "/finance");
    browser.awaitText(".error-summary", "権限がありません");
    inspect("forbidden");
  }

  /** With -Dasunani.test.screenshots, its finance-desk.png is the README's picture. */
  @Test
  void aBoardsSpendingReadsInEnglish() {
    Map<String, Integer> yenADay =
        Map.of(
            "Nagigaoka High",
            470,
            "Minato Technical",
            350,
            "Aobadai High",
            270,
            "Kasumino Commercial",
            160,
            "Hikarigaoka High",
            120,
            "Shiokaze Evening School",
            40);
    deployment.clock.set("2026-12-14T12:00:00+09:00");
    Map<Asking, Integer> schools = new HashMap<>();
    yenADay.forEach(
        (name, yen) ->
            schools.put(
                new Asking(
                    deployment.db, console, deployment.clock, School.of(name.split(" ")[0], name)),
                yen));
    for (LocalDate day :
        LocalDate.of(2026, 12, 24).datesUntil(LocalDate.of(2027, 1, 20)).toList()) {
      deployment.clock.set(day + "T12:00:00+09:00");
      int tenths = day.getDayOfWeek().getValue() > 5 ? 2 : 7 + day.getDayOfMonth() % 3;
      schools.forEach((school, yen) -> school.ask(yen * tenths / 100, Asking.MODEL, 99_870));
    }
    // The last of its ten yen, which the deployment's own model could still have used.
    schools.keySet().stream()
        .filter(asking -> asking.school.value().equals("nagigaoka"))
        .forEach(asking -> asking.ask(10, Asking.MODEL, 10_000));
    var year = new FiscalYear(YearMonth.of(2026, 4));
    console.arrange(Ceilings.set(year, new Money(120_000_000_000L), console.database().exchange()));
    console.hire(OFFICER, Role.TEACHER, new SchoolId("minato"));

    signIn(OFFICER);
    browser.click("a[lang=en]");
    browser.awaitText("h1", "Home");
    inspect("home");
    browser.click("main a[href='/finance']");
    browser.awaitText("tbody tr:first-child", "Nagigaoka High Limit reached");
    inspect("finance");
    browser.click("a[href^='/finance/schools/aobadai']");
    browser.awaitText("h1", "Heading over");
    assertThat(browser.all(".chart rect.day")).hasSize(19);
    inspect("finance-school");
    browser.chooseFromMenu("/finance/alerts");
    browser.awaitText("main", "80% of the limit");
    inspect("finance-alerts");
  }

  /** As IAP does, the header goes with every request. */
  private void signIn(String email) {
    browser.driver().executeCdpCommand("Network.enable", Map.of());
    browser
        .driver()
        .executeCdpCommand(
            "Network.setExtraHTTPHeaders",
            Map.of("headers", Map.of(IapSignIn.HEADER, console.header(email))));
    browser.open(console.url());
  }

  private static void ask(String studentPage, String expected) {
    browser.reset().open(studentPage);
    browser.type("#question", "遠足の持ち物は？");
    browser.click("#send");
    browser.awaitText(".reply", expected);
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
