package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;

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
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The Import page, and settling what an import leaves open. Today is 19 January. */
@Tag("browser")
class ImportingBrowserTest {
  private static final String TEACHER = "teacher@example.org";
  private static final String EXAMS = "日付,行事\n2027-01-20,国語のテスト\n2027-01-21,数学のテスト";
  private static final String PUT_OFF = "日付,行事\n2027-01-27,国語のテスト\n2027-01-28,数学のテスト";

  @AutoClose static final Browser browser = Browser.start();

  @AutoClose final TestDeployment deployment = new TestDeployment();
  @AutoClose final TestConsole console = new TestConsole(deployment.db, deployment.clock);
  final SchoolId school = console.addSchool("north", "1-A");
  final String code = console.arrange(Links.create(school, "1-A")).code().printed();

  @BeforeEach
  void signIn() {
    console.hire(TEACHER, Role.TEACHER, school);
    var headers = Map.of(IapSignIn.HEADER, console.header(TEACHER));
    browser.reset().driver().executeCdpCommand("Network.enable", Map.of());
    browser.driver().executeCdpCommand("Network.setExtraHTTPHeaders", Map.of("headers", headers));
  }

  @AfterEach
  void nothingBrokeThePolicy() {
    assertThat(browser.consoleErrors()).isEmpty();
  }

  @Test
  void theColumnMenusAreFoldedAwayUntilTheyAreNeeded() {
    preview("日付,行事,場所\n2027-01-20,遠足,動物園");
    browser.awaitText("#result", "遠足");
    assertThat(browser.all("#more select")).isEmpty();
    look("folded");
    browser.click("#more summary");
    browser.click("#title option[value='=場所']");
    look("unfolded");
    browser.click("#preview");
    browser.find("#more:not([open]) summary");
    browser.click("#import");
    browser.awaitText("[role=status]", "新規 1件");
    assertThat(studentSees()).containsExactly("20 動物園");

    preview("提供日,料理\n2027-01-21,カレー");
    browser.awaitText(".error-summary", "提供日, 料理");
    assertThat(browser.all("#title, #date")).hasSize(2);
  }

  @Test
  void aFileThatMayBeARevisionReplacesOnlyWhenToldToAndCanBeUndone() {
    importNew(EXAMS);

    preview(PUT_OFF);
    browser.awaitText("#result", "置き換えますか");
    assertThat(browser.all("#import")).isEmpty();
    look("undecided");
    // Enter presses a form's first button, which must not be the one that replaces.
    var asked = browser.find("#replaces");
    browser.type("#heading", Keys.ENTER);
    browser.eventually(() -> assertThat(browser.find("#replaces")).isNotEqualTo(asked));
    browser.click("#replaces");
    browser.awaitText("#import", "置き換える");
    look("replacing");
    browser.click("#import");
    browser.awaitText("[role=status]", "取り込みました");
    assertThat(studentSees()).containsExactly("27 国語のテスト", "28 数学のテスト");

    open("import");
    browser.awaitText(".source", "第2版");
    look("sources");
    browser.click(".source [action$=undo] button");
    browser.eventually(() -> browser.driver().switchTo().alert().accept());
    browser.awaitText("[role=status]", "元に戻しました");
    assertThat(studentSees()).containsExactly("20 国語のテスト", "21 数学のテスト");
  }

  @Test
  void keepingBothMakesASecondSource() {
    importNew(EXAMS);

    preview(PUT_OFF);
    browser.click("#beside");
    browser.awaitText("#result", "置き換えません");
    browser.click("#import");
    browser.awaitText("[role=status]", "新規 2件");

    open("import");
    assertThat(browser.all(".source [action$=undo]")).hasSize(2);
    assertThat(studentSees()).containsExactly("20 国語のテスト", "21 数学のテスト", "27 国語のテスト", "28 数学のテスト");
  }

  @Test
  void aTeacherSettlesAClosureInDoubtAConflictAndALikelyTie() {
    String plan = "key,date,title,body\nsnow,2027-01-21,%s,\nlunch,2027-01-22,給食,%s";
    preview(plan.formatted("臨時休校", "カレー"));
    browser.click("#offers [type=checkbox]");
    browser.click("#import");
    browser.awaitText("[role=status]", "休業日を1件登録しました");
    open("notices");
    browser.click("a[href*='notices/edit'][aria-label$='給食']");
    browser.type("#body", "カレー。スプーンを持参");
    browser.click("#save");
    browser.find("[role=status]");
    importNew("日付,行事\n2027-01-25,遠足");
    preview("日付,行事\n2027-01-26,【訂正】遠足");
    assertThat(browser.find("#ties [type=checkbox]").isSelected()).isFalse();
    look("tie");
    browser.click("#import");
    browser.awaitText("[role=status]", "新規 1件");
    preview(plan.formatted("休校は中止", "えびフライ"));
    browser.click("#import");
    browser.awaitText("h1", "要確認");

    open("timetable");
    browser.awaitText(".banner", "確認が必要なお知らせ・休みの日が 2件");
    browser.click(".banner a[href$=settle]");
    assertThat(browser.find(".conflict").getText()).containsSubsequence("えびフライ", "スプーンを持参");
    look("settle");

    browser.click(".conflict form:has([value=mine]) button");
    browser.awaitText("[role=status]", "「給食」を確認済みにしました");
    assertThat(deployment.db.sql("SELECT body FROM notice WHERE title = '給食'"))
        .containsExactly("カレー。スプーンを持参");
    browser.click(".tie form:has([name=take][value=true]) button");
    browser.awaitText("[role=status]", "「【訂正】遠足」を確認済みにしました");
    assertThat(deployment.db.sql("SELECT title FROM notice WHERE corrects IS NOT NULL"))
        .containsExactly("【訂正】遠足");
    assertThat(deployment.db.sql("SELECT reason FROM closure")).containsExactly("臨時休校");
    browser.click(".doubt [action$=remove] button");
    browser.eventually(() -> assertThat(browser.all(".doubt")).isEmpty());
    assertThat(deployment.db.sql("SELECT reason FROM closure")).isEmpty();

    open("notices/settle");
    browser.awaitText("main", "確認が必要なものはありません");
    assertThat(browser.all(".banner a[href$=settle]")).isEmpty();
  }

  private void importNew(String text) {
    preview(text);
    browser.click("#import");
    browser.awaitText("[role=status]", "取り込みました");
  }

  private void preview(String text) {
    open("import");
    browser.type("#pasted", text);
    browser.click("#preview");
    browser.find("#more");
  }

  private void open(String page) {
    browser.screen(Screen.DESK).open("about:blank").open(console.url() + "/schools/north/" + page);
  }

  /** Each notice in the student's list, after its day of January, in that order. */
  private List<String> studentSees() {
    browser.screen(Screen.PHONE).open("about:blank").open(deployment.url() + "/#" + code);
    browser.click("#show-notices");
    browser.find("#notice-list li");
    return browser.all("#notice-list li").stream()
        .map(
            item ->
                item.findElement(By.tagName("time")).getAttribute("datetime").substring(8)
                    + " "
                    + item.findElement(By.tagName("strong")).getText())
        .sorted()
        .toList();
  }

  private void look(String name) {
    for (Screen screen : List.of(Screen.PHONE, Screen.DESK)) {
      browser.screen(screen).assertNoSidewaysScroll();
      if (Boolean.getBoolean("asunani.test.screenshots")) {
        browser.screenshot("import-" + name + "-" + screen);
      }
    }
    browser.assertAccessible();
  }
}
