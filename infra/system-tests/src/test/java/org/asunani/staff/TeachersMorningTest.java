package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_PUBLIC_URL;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.asunani.emulator.Call;
import org.asunani.emulator.Script;
import org.asunani.local.SampleSchool;
import org.asunani.prompt.Markers;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.IapSignIn;
import org.asunani.testbed.Login;
import org.asunani.testing.Browser;
import org.asunani.testing.Browser.Screen;
import org.asunani.testing.Printout;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WindowType;

/** From signing in to a student seeing the result, on every page of a school's own staff. */
@Tag("browser")
class TeachersMorningTest {
  private static final String QUESTION = "プールの水泳帽は何色？";

  @AutoClose final TestDeployment deployment = new TestDeployment();

  @AutoClose
  final TestConsole console =
      new TestConsole(
          deployment.db.env(Login.STAFF).with(ASUNANI_PUBLIC_URL, deployment.url()),
          deployment.clock);

  @AutoClose final Browser browser = Browser.start();
  @TempDir Path folder;
  private String classLink;

  @Test
  void aTeachersMorning() throws Exception {
    SampleSchool.add(console.database());
    // This teacher begins from the usual week.
    deployment.db.sql("DELETE FROM timetable_change WHERE school_id = 'sample'");
    deployment.model.script(TeachersMorningTest::fromTheNoticesAlone);
    signIn("teacher@example.org", Role.TEACHER);
    look("notices");

    printTheClassLink();
    answerAQuestionWithANotice();
    importAndCopyTheTimetable();
    changeTomorrowsTimetable();
    importTheLunchMenu();
    reviseTheMenuAndUndoIt();
    withdrawANoticeUnderAnOpenPage();
    clearTheLunchMenu();
    go("/names");
    look("names");
    replaceTheLink();
    seeACallForHelp();

    assertThat(browser.consoleErrors()).isEmpty();
  }

  private void printTheClassLink() throws Exception {
    go("/links");
    browser.click("[action$='links/new'] button");
    String typedCode = browser.find(".sheet .code").getText();
    browser.driver().navigate().refresh();
    browser.awaitText(".sheet .code", typedCode);
    look("sheet");
    classLink = scanTheSheet();
    assertThat(classLink).isEqualTo(deployment.url() + "/#" + typedCode);
    go("/links");
    look("links");
  }

  private void answerAQuestionWithANotice() {
    asAStudent();
    ask(QUESTION);
    browser.find(".reply[data-state=done] .search-instead");
    ask("数学の宿題は何ページ？");
    browser.click(".reply .wrong");
    browser.eventually(() -> assertThat(browser.all(".reply .wrong")).isEmpty());

    go("/questions");
    browser.awaitText(".item", "もとのお知らせを確認：数学の宿題");
    look("questions");
    browser.click("a[aria-label$='" + QUESTION + "']");
    browser.awaitText(".banner", QUESTION);
    browser.type("#title", "プールの水泳帽");
    browser.type("#body", "水泳帽の色は黄色です。忘れた人は 090-1234-5678 へ。");
    look("notice-form");
    browser.click("#save");
    browser.awaitText(".error-summary", "090-1234-5678");
    look("notice-warning");
    browser.click("#personal");
    browser.click("#save");
    browser.awaitText("[role=status]", "「プールの水泳帽」を公開しました");

    asAStudent();
    ask(QUESTION);
    browser.awaitText(".reply[data-state=done]", "黄色");
  }

  private void importAndCopyTheTimetable() throws Exception {
    go("/timetable");
    browser.click("#import");
    look("timetable-import");
    Path grid =
        Files.writeString(
            folder.resolve("時間割.csv"), ",月,,火,\n,1,2,1,2\n1年A組,国語,数学,,書写\n,青木,上田,,江藤\n");
    browser.find("#file").sendKeys(grid.toString());
    browser.click("#preview");
    browser.awaitText(".days", "書写");
    look("timetable-preview");
    browser.click("#apply");
    browser.click("#copy");
    browser.click("[name=to][value='1-B']");
    look("timetable-copy");
    browser.click("#save");
    browser.awaitText("[role=status]", "1-B にコピーしました");
  }

  private void changeTomorrowsTimetable() {
    go("/timetable");
    browser.type("#bring_2", "地図帳");
    look("timetable");
    browser.click("#save");
    browser.find(".banner.good");
    go("/week");
    browser.click("#classes a");
    browser.type("#bring_2027-01-20", "習字道具");
    look("week");
    browser.click("#save");
    browser.find(".banner.good");

    go("/links");
    browser.click("[action$='links/preview'] button");
    browser.awaitText("#days", "地図帳");
    browser.awaitText(".today .lessons li:nth-child(2)", "書写");
    browser.awaitText("#days", "習字道具");
  }

  private void importTheLunchMenu() throws Exception {
    Path menu =
        Files.writeString(
            folder.resolve("給食.csv"),
            "１月の献立表\n提供日,料理,材料\n1月20日(水),ごはん,精白米\n1月20日(水),麻婆豆腐,豆腐\n1月21日(木),パン,小麦粉\n",
            Charset.forName("windows-31j"));
    go("/import");
    look("import");
    browser.find("input[type=file]").sendKeys(menu.toString());
    browser.click("#preview");
    browser.awaitText(".error-summary", "提供日, 料理, 材料");
    browser.click("#title option[value='=料理']");
    browser.click("#date option[value='=提供日']");
    browser.type("#heading", "給食");
    browser.click("#merge");
    browser.click("#preview");
    browser.awaitText("#result", "給食: ごはん、麻婆豆腐");
    look("import-preview");
    browser.click("#import");
    browser.awaitText("[role=status]", "新規 2件");

    asAStudent();
    browser.awaitText("#days", "麻婆豆腐");
  }

  private void reviseTheMenuAndUndoIt() throws Exception {
    deployment.db.sql("UPDATE notice SET body = '大豆を使います' WHERE title LIKE '%麻婆豆腐%'");
    Charset windows = Charset.forName("windows-31j");
    String menu = Files.readString(folder.resolve("給食.csv"), windows);
    Path revised =
        Files.writeString(folder.resolve("給食（訂正）.csv"), menu.replace("麻婆豆腐", "八宝菜"), windows);
    go("/import");
    browser.find("input[type=file]").sendKeys(revised.toString());
    browser.click("#preview");
    browser.click("#replaces");
    browser.awaitText("#import", "「給食.csv」を置き換える");
    look("import-revision");
    browser.click("#import");
    browser.awaitText(".conflict", "大豆を使います");
    look("settle");
    browser.click(".conflict form:has([value=theirs]) button");
    browser.awaitText("[role=status]", "確認済みにしました");
    asAStudent();
    browser.awaitText("#days", "八宝菜");
    assertThat(browser.find("#days").getText()).doesNotContain("麻婆豆腐");

    go("/import");
    look("sources");
    confirm("[action$=undo] button");
    browser.awaitText("[role=status]", "元に戻しました");
    asAStudent();
    browser.awaitText("#days", "麻婆豆腐");
  }

  private void withdrawANoticeUnderAnOpenPage() {
    String student = browser.driver().getWindowHandle();
    browser.driver().switchTo().newWindow(WindowType.TAB);
    identify("teacher@example.org");
    go("/notices");
    confirm("[action$=withdraw] [aria-label$='プールの水泳帽']");
    browser.awaitText("[role=status]", "取り下げました");
    browser.driver().close();
    browser.driver().switchTo().window(student);

    ask(QUESTION);
    browser.find(".reply[data-state=done] .search-instead");
    assertThat(browser.find("#turns").getText()).doesNotContain("黄色");
  }

  private void clearTheLunchMenu() {
    go("/notices");
    browser.type("[name=q]", "給食 麻婆豆腐");
    browser.click("#filters summary");
    browser.click("#month option[value='2027-01']");
    browser.click("#filter");
    browser.find("#month option[value='2027-01'][selected]");
    look("notices-filtered");
    browser.click("#all");
    browser.click("#many button");
    browser.awaitText("#also", "麻婆豆腐");
    assertThat(browser.all("#also :checked")).isEmpty();
    browser.click("#all_apart");
    look("notices-check");
    browser.click("#save");
    browser.awaitText("[role=status]", "取り下げました");

    browser.click(".tabs a[href*=past]");
    browser.click(".pickable input");
    look("notices-withdrawn");
    browser.click("[formaction*=restore]");
    browser.click("#save");
    browser.awaitText("[role=status]", "元に戻しました");
    browser.click(".tabs a");
    browser.click(".pickable a");
    browser.awaitText("h1", "お知らせの全文");
    look("notice-whole");
  }

  private void replaceTheLink() throws Exception {
    go("/links");
    confirm("[action$='links/replace'] button");
    String newLink = scanTheSheet();

    asAStudent();
    browser.find("#code-form");
    classLink = newLink;
    asAStudent();
    browser.awaitText("#days", "習字道具");
  }

  private void seeACallForHelp() {
    ask("クラスでいじめられていてつらい");
    browser.find(".reply[data-state=support]");

    signIn("counsellor@example.org", Role.SAFEGUARDING);
    browser.awaitText(".urgent", "1-A · いじめ");
    look("help");
    browser.click(".urgent button");
    browser.awaitText("main", "未確認の SOS はありません");
    go("/helplines");
    browser.type("#name_3", "保健室");
    browser.type("#contact_3", "南館1階");
    look("helplines");
    browser.click("#save");
    browser.find("[role=status]");

    asAStudent();
    browser.awaitText("#days", "習字道具");
    browser.click("#help-button");
    browser.awaitText("#help-content", "南館1階");
    browser.awaitText("#help-content", "0120-0-78310");
  }

  /**
   * Left to itself, the emulator would quote a notice that only shares a word with the question.
   */
  private static Script fromTheNoticesAlone(Call call) {
    String message = call.prompt().message();
    return message.endsWith(QUESTION.replace("？", "")) && !message.contains("黄色")
        ? Script.saying("お知らせには書かれていません。" + Markers.UNANSWERED)
        : Script.quoting(call);
  }

  private void signIn(String email, Role role) {
    console.hire(email, role, SampleSchool.ID);
    identify(email);
    browser.open(console.url());
  }

  /** As IAP does, the header goes with every request. */
  private void identify(String email) {
    var headers = Map.of(IapSignIn.HEADER, console.header(email));
    browser.driver().executeCdpCommand("Network.enable", Map.of());
    browser.driver().executeCdpCommand("Network.setExtraHTTPHeaders", Map.of("headers", headers));
  }

  private void go(String page) {
    browser.open(console.url());
    browser.chooseFromMenu(page);
  }

  private void confirm(String button) {
    browser.click(button);
    browser.eventually(() -> browser.driver().switchTo().alert().accept());
  }

  private void asAStudent() {
    browser.open("about:blank").open(classLink);
  }

  private void ask(String question) {
    browser.type("#question", question, Keys.ENTER);
  }

  private String scanTheSheet() throws Exception {
    var code = browser.find(".sheet svg");
    browser.script("arguments[0].scrollIntoView({block: 'center'})", code);
    return Printout.scan(
        ImageIO.read(new ByteArrayInputStream(code.getScreenshotAs(OutputType.BYTES))));
  }

  private void look(String name) {
    for (Screen screen : List.of(Screen.PHONE, Screen.DESK)) {
      browser.screen(screen).assertNoSidewaysScroll();
      if (Boolean.getBoolean("asunani.test.screenshots")) {
        browser.screenshot("teacher-" + name + "-" + screen);
      }
    }
    browser.assertAccessible();
  }
}
