package org.asunani.staff.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.IapSignIn;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.Browser;
import org.asunani.testing.Browser.Screen;
import org.asunani.testing.GridPage;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** A homeroom teacher's Friday, from the console's first page to what the class then gets. */
@Tag("browser")
class WeekBrowserTest {
  private static Browser browser;
  private static TestDeployment deployment;
  private static TestConsole console;

  @TempDir Path folder;
  private TestDeployment.School school;
  private String email;
  private int clicks;

  @BeforeAll
  static void start() {
    browser = Browser.start();
    deployment = new TestDeployment();
    console = new TestConsole(deployment.db, deployment.clock);
  }

  @AfterAll
  static void stop() {
    browser.close();
    console.close();
    deployment.close();
  }

  @BeforeEach
  void signInToANewSchool() {
    deployment.clock.set("2026-12-31T16:00:00+09:00");
    school = deployment.newSchool();
    email = school.id + "@example.org";
    GridPage.usualWeek(console.hire(email, Role.TEACHER, new SchoolId(school.id)), school.id, "1-A")
        .send(
            "lessons_1",
            "国語\n数学\n英語\n理科\n社会\n学活",
            "lessons_2",
            "数学\n国語\n音楽",
            "lessons_4",
            "理科\n美術",
            "ends_1",
            "15:50")
        .succeeded();
    browser.reset().screen(Screen.DESK).driver().executeCdpCommand("Network.enable", Map.of());
    moveTo("2026-12-31T16:00:00+09:00");
  }

  /** IAP signs each request afresh. */
  private void moveTo(String time) {
    deployment.clock.set(time);
    browser
        .driver()
        .executeCdpCommand(
            "Network.setExtraHTTPHeaders",
            Map.of("headers", Map.of(IapSignIn.HEADER, console.header(email))));
  }

  @ParameterizedTest
  @CsvSource({"PHONE, ja", "DESK, en"})
  void aNewsletterBecomesTheClasssWeekInFiveClicks(Screen screen, String language)
      throws IOException {
    String look = "-" + language + "-" + screen.name().toLowerCase(Locale.ROOT);
    Path newsletter = folder.resolve("学級通信.docx");
    try (var file = getClass().getResourceAsStream("/weeks/class-newsletter.docx")) {
      Files.copy(file, newsletter);
    }
    browser.screen(screen).open(console.url() + "/language?to=" + language);
    inspect("week-choose" + look);

    click("#classes a");
    clicks += 2; // To open the file dialog, and to choose in it.
    browser.find("#file").sendKeys(newsletter.toString());
    browser.find("#prose");
    inspect("week-plan" + look);
    assertThat(browser.find("#save").getRect().getY())
        .as("the prose, which names two students, comes before the button")
        .isGreaterThan(browser.find("#body").getRect().getY());
    click("#personal");
    click("#save");
    browser.find("#undo");

    assertThat(clicks).isLessThanOrEqualTo(5);
    StudentClient student = school.student("1-A");
    assertThat(week(student))
        .containsExactly(
            "[学活, 体育, 理科, 英語, 技術, 技術] 体操服、軍手 三者面談希望票 15:50",
            "[数学, 国語, 音楽, 理科, 社会, 体育] アルトリコーダー 数学ワークp.60-65 15:50",
            "[英語, 社会, 数学, 国語, 道徳] 道徳ノート  14:40",
            "[理科, 数学, 美術, 美術, 英語, 避難訓練] 彫刻刀、防災頭巾 漢字ノート 15:50",
            "[国語, 英語, 社会, 体育, 総合, 総合] 体操服、水筒 校外学習の参加同意書 15:50");
    moveTo("2027-01-05T07:00:00+09:00");

    browser.open(console.url() + "/");
    clicks = 0;
    click("#lesson3_2027-01-06");
    browser.driver().switchTo().activeElement().sendKeys("書写");
    click("#save");
    browser.find(".banner.good");
    assertThat(clicks).isLessThanOrEqualTo(3);
    assertThat(week(student).get(2)).startsWith("[英語, 社会, 書写, 国語, 道徳] 道徳ノート");

    browser.chooseFromMenu("/closures");
    browser.type("#reason", "台風のため休校");
    browser.script(
        "document.querySelector('#first').value = document.querySelector('#last').value = '2027-01-07'");
    browser.click("#add");
    browser.find(".banner.good");
    browser.open(console.url() + "/");
    browser.awaitText(".head", "台風のため休校");
    inspect("week-typhoon" + look);
    assertThat(week(student).get(3)).isEqualTo("台風のため休校");
    deployment.clock.set("2027-01-12T20:00:00+09:00");
    assertThat(get(student, "/api/notices").toString()).contains("1月12日(火)に口座から");
    assertThat(browser.consoleErrors()).isEmpty();
  }

  @Test
  void theGridTakesKeysAndARangeFromASpreadsheet() throws IOException {
    browser.open(console.url() + "/schools/" + school.id + "/week?class=1-A&week=2027-01-04");

    paste("#lesson6_2027-01-04", "道徳\t総合\r\n\"体操服\n\"\"水筒\"\"\"\t\r\n作文\t漢字\r\n2:45\t15:50\r\n");
    paste("#lesson1_2027-01-08", "a\tb\tc\tとても広い\n");
    browser.awaitText(".saving", "貼り付けていません");
    browser.click("#lesson1_2027-01-04");
    browser
        .driver()
        .switchTo()
        .activeElement()
        .sendKeys(
            "A",
            Keys.ENTER,
            "B",
            Keys.ARROW_RIGHT,
            "C",
            Keys.ARROW_UP,
            "D",
            Keys.chord(Keys.CONTROL, Keys.ENTER));
    browser.find(".banner.good");

    assertThat(week(school.student("1-A")))
        .startsWith("[A, B, 英語, 理科, 社会, 道徳] 体操服\n\"水筒\" 作文 14:45", "[D, C, 音楽, , , 総合]  漢字 15:50");

    paste("#lesson1_2027-01-04", "\t1/13(水)\t1/14(木)\t1/15(金)\n1\t国\t数\t英\n2\t理\t社\t体\n");
    browser.awaitText("h1", "1月13日");
    browser.click("#save");
    browser.click("#later");
    browser.click("#copy button");
    assertThat(browser.find("#lesson2_2027-01-21").getDomProperty("value")).isEqualTo("社");
    browser.click("#save");
    browser.click("#undo button");
    browser.awaitText(".banner.good", "元に戻しました");
    assertThat(browser.find("#lesson2_2027-01-21").getDomProperty("value")).isEqualTo("美術");
    assertThat(browser.consoleErrors()).isEmpty();
  }

  private void click(String css) {
    clicks++;
    browser.click(css);
  }

  private static void paste(String cell, String text) {
    browser.script(
        """
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", arguments[1]);
        arguments[0].dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
        """,
        browser.find(cell),
        text);
  }

  private static void inspect(String name) {
    browser.find("h1");
    browser.assertNoSidewaysScroll();
    browser.assertAccessible();
    if (Boolean.getBoolean("asunani.test.screenshots")) {
      browser.wholeScreenshot(name);
    }
  }

  /** Monday 4 to Friday 8 January, each on a line. */
  private static List<String> week(StudentClient student) throws IOException {
    return get(student, "/api/week?date=2027-01-04").getAsJsonArray("days").asList().stream()
        .limit(5)
        .map(day -> line(day.getAsJsonObject()))
        .toList();
  }

  private static String line(JsonObject day) {
    if (day.has("reason")) {
      return day.get("reason").getAsString();
    }
    return String.join(
        " ",
        day.getAsJsonArray("lessons").asList().stream()
            .map(it -> it.getAsString())
            .toList()
            .toString(),
        day.get("bring").getAsString(),
        day.get("due").getAsString(),
        day.get("ends").toString().replace("\"", ""));
  }

  private static JsonObject get(StudentClient student, String path) throws IOException {
    try (var body = student.open(path, null).getInputStream()) {
      return JsonParser.parseString(new String(body.readAllBytes(), UTF_8)).getAsJsonObject();
    }
  }
}
