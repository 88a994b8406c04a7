package org.asunani.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.testing.TestFeed.event;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.emulator.VertexEmulator;
import org.asunani.student.StudentService;
import org.asunani.testbed.Login;
import org.asunani.testbed.Stack;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.CommandRun;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.Http;
import org.asunani.testing.SeenNotice;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDatabase;
import org.asunani.testing.TestFeed;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Today's functions and commands, on three schools' data of schema version 6. It is the evening of
 * 19 January 2027, and higashi has started its new year early. A notice is written here as "day
 * title: text".
 */
class FormatTwoTest {
  /** A class's printed links. */
  private record Sheets(String thisYear, String nextYear) {}

  private static final Sheets KITA_1A = new Sheets("8MSQ-XRTD-ADE0-859X", "647Z-TA9D-4X11-5DTX");
  private static final Sheets KITA_1B = new Sheets("F56J-RQMJ-MN4W-TGK4", "X19H-895F-M36B-S0SQ");
  private static final Sheets RENAMED = new Sheets("5WP5-R3G9-0GBY-DVZS", "WTJ6-THNG-39VM-YT9E");
  private static final Sheets RETIRED = new Sheets("BN2C-8KN6-7TYB-RGDE", "J1S0-8BBE-33VG-4A5B");
  private static final Sheets MINAMI = new Sheets("KNJ6-TQRV-NG49-5AWK", "AYTB-07JM-9RFH-YTSJ");
  private static final Sheets HIGASHI = new Sheets("52FH-GZTH-9BX4-CT5S", "KJDF-8HV6-BT0R-1T6G");

  private static final String LOST_PROPERTY = "落とし物: 職員室前にある";
  private static final String FAIR = "03-11 科学展";
  private static final List<String> LUNCH = List.of("02-01 カレー: 小麦・乳", "02-02 うどん: 小麦・卵");

  /** The source "plan" at its third version, and what teachers made of it. */
  private static final List<String> PLAN =
      List.of(
          "02-01 全校朝会: 校長の話",
          "02-02 避難訓練: 3時間目",
          "02-05 授業参観: 5時間目。上履きを持参",
          // An open clash: the source now says 校庭を走る.
          "02-12 マラソン大会: 河川敷を走る。水筒を持参",
          "02-16 大掃除: 雑巾を持参");

  /** Of its rows, a teacher withdrew 部活動見学 and erased 写真撮影. */
  private static final String PLAN_FILE =
      """
      date,title,body
      2027-02-01,全校朝会,校長の話
      2027-02-02,避難訓練,3時間目
      2027-02-05,授業参観,5時間目
      2027-02-08,部活動見学,16時から
      2027-02-09,写真撮影,制服を着る
      2027-02-12,マラソン大会,校庭を走る
      2027-02-16,大掃除,雑巾を持参
      """;

  /** Of its rows, a teacher withdrew 臨時休校. */
  private static final String DAYS_OFF_FILE =
      """
      date,title
      2027-02-22,振替休日
      2027-03-01,臨時休校
      2027-03-25,春季休業開始
      2027-04-06,春季休業終了
      """;

  private static final List<String> CLOSURES =
      List.of(
          "2027-02-22,2027-02-22,振替休日,,,",
          "2027-02-24,2027-02-25,学級閉鎖,1-B,,",
          "2027-03-25,2027-04-06,春季休業,,,");

  private static final List<String> ALL_OF_KITA =
      with(
          PLAN,
          "登校時刻: 8:25までに登校",
          "04-07 入学式: 9:30開式",
          "02-17 球技大会: 校庭で行う",
          "02-17 【訂正】球技大会: 体育館で行う",
          "02-19 遠足: 8時に駅に集合",
          "02-19 【訂正】遠足: 9時に駅に集合",
          "02-22 振替休日",
          "03-08 代休",
          "03-25 春季休業開始",
          "04-06 春季休業終了",
          "大雪のとき: 7時に連絡する。北門は閉める",
          FAIR);

  private static final List<String> KITA_YEAR_1 =
      with(ALL_OF_KITA, "学年目標: あいさつをする", "02-10 学年集会: 武道場に集合");

  private static final List<String> CLASS_SHEET =
      List.of("03-02 面談: 教室で", "03-03 調理実習: エプロンを持参", "03-04 英単語テスト: 50問");

  private static final List<String> ALL_OF_MINAMI =
      with(
          LUNCH,
          // Its 【訂正】 was never tied to it, and is withdrawn.
          "02-19 遠足: 動物園へ行く",
          "スクールバス: 7:50発",
          "購買: 昼休みに開く",
          "正門: 18時に閉まる",
          "図書室: 17時まで",
          "03-06 練習試合",
          FAIR);

  private static final List<String> HIGASHI_1A =
      with(LUNCH, "校歌: 朝会で歌う", "大雪のとき: 7時に連絡する", FAIR, "04-12 家庭訪問: 午後から", "新しい教室: 2階の東側");

  private static final List<JsonElement> STORED =
      ReleasedDatabase.FORMAT_2.rows().getAsJsonArray("notice").asList();

  @AutoClose final Stack parts = new Stack();
  @TempDir Path folder;

  private final TestClock clock = new TestClock();
  private final TestFeed feed = parts.push(new TestFeed());
  private final TestDatabase db = parts.push(upgraded(feed));
  private final Env env = db.env(Login.STAFF).with(Setting.ASUNANI_SOURCE_HOSTS, feed.host());
  private final StudentService function =
      parts.push(
          StudentService.start(
              db.env(Login.STUDENT)
                  .with(Setting.ASUNANI_HOST, "127.0.0.1")
                  .with(Setting.PORT, 0)
                  .with(Setting.ASUNANI_POOL_SIZE, 2)
                  .with(Setting.ASUNANI_CONNECTION_TIMEOUT_MS, 10_000)
                  .with(Setting.VERTEX_EMULATOR_HOST, parts.push(VertexEmulator.start()).address()),
              clock));

  /** The publisher that its subscriptions name is long gone, so this one takes its place. */
  private static TestDatabase upgraded(TestFeed feed) {
    TestDatabase db = ReleasedDatabase.FORMAT_2.upgraded();
    db.sql("UPDATE feed SET address = regexp_replace(address, '127.0.0.1:\\d+', ?)", feed.host());
    return db;
  }

  @Test
  void eachOfThisYearsLinksGetsItsNoticesAndNoOthers() {
    assertGets(
        KITA_1A.thisYear, with(KITA_YEAR_1, LOST_PROPERTY, "毎日の宿題: 音読", "02-03 漢字テスト: 第12回"));
    assertGets(KITA_1B.thisYear, with(with(KITA_YEAR_1, CLASS_SHEET), LOST_PROPERTY));
    assertGets(RENAMED.thisYear, with(ALL_OF_KITA, LOST_PROPERTY, "職場体験: 名札を持参"));
    assertGets(MINAMI.thisYear, ALL_OF_MINAMI);
    assertGets(HIGASHI.nextYear, HIGASHI_1A);
    assertThat(status(HIGASHI.thisYear)).isEqualTo(410);
    assertThat(status(RETIRED.thisYear)).isEqualTo(410);
    assertThat(status(KITA_1A.nextYear)).isEqualTo(403);

    clock.set("2027-02-01T08:00:00+09:00");
    assertGets(KITA_1B.thisYear, with(with(KITA_YEAR_1, CLASS_SHEET), "席替え: くじで決める"));
  }

  @Test
  void nextYearsLinksGetNothingOfThisYearsClassesThoughNobodyStartsTheYear() {
    clock.set("2027-04-01T00:00:00+09:00");

    String checkUp = "04-09 身体測定: 体操服を着る";
    assertGets(KITA_1A.nextYear, with(ALL_OF_KITA, checkUp, "04-08 学級開き: 自己紹介をする"));
    assertGets(KITA_1B.nextYear, with(ALL_OF_KITA, checkUp));
    assertGets(RENAMED.nextYear, ALL_OF_KITA);
    assertGets(MINAMI.nextYear, ALL_OF_MINAMI);
    assertGets(HIGASHI.nextYear, HIGASHI_1A);
    assertThat(status(RETIRED.nextYear)).isEqualTo(410);
  }

  @Test
  void aTieAndAPinStandAndATitleTiesNothing() {
    assertThat(notices(KITA_1A.thisYear).get("sports-fix").corrects()).isEqualTo("sports");
    assertThat(Http.json(Http.get(student(KITA_1A.thisYear), "/api/notices")).toString())
        .startsWith("{\"notices\":[{\"key\":\"rules\"");

    assertThat(changeAt(KITA_1A.thisYear, "notice withdraw kita sports"))
        .containsExactlyInAnyOrder("- 02-17 球技大会: 校庭で行う", "- 02-17 【訂正】球技大会: 体育館で行う");
    assertThat(changeAt(KITA_1A.thisYear, "notice withdraw kita trip-fix"))
        .containsExactly("- 02-19 【訂正】遠足: 9時に駅に集合");
  }

  @Test
  void closuresStandAndEndWithTheNoticesThatMadeThem() {
    assertThat(closures()).isEqualTo(CLOSURES);
    // 代休 was declined, and 臨時休校 withdrawn.
    assertThat(run("closure offers kita")).doesNotContain("代休", "臨時休校");
    assertThat(run("closure list kita --class 1-B")).contains("2027-02-22", "2027-02-24");
    assertThat(run("closure list kita --class 1-A")).doesNotContain("2027-02-22", "2027-02-24");

    run("source undo kita days-off");
    assertThat(closures()).containsExactly(CLOSURES.get(1));
  }

  @Test
  void usualWeeksStandAndAOneDayChangeStillBeatsItsClosure() {
    clock.set("2027-02-15T07:00:00+09:00");
    assertThat(lessons(KITA_1A.thisYear)).containsExactly("国語", "数学");
    assertThat(lessons(RENAMED.thisYear)).containsExactly("社会");

    clock.set("2027-02-22T07:00:00+09:00");
    assertThat(lessons(KITA_1A.thisYear)).containsExactly("補習");
    assertThat(lessons(KITA_1B.thisYear)).isEmpty();

    clock.set("2027-04-12T07:00:00+09:00");
    assertThat(lessons(KITA_1A.nextYear)).isEmpty();
    assertThat(lessons(HIGASHI.nextYear)).containsExactly("音楽");
  }

  @Test
  void theConsoleStillHasWhatTeachersWroteAndWithdrew() {
    ConsoleUser teacher = parts.push(new TestConsole(env, clock)).as("teacher@example.org");

    assertThat(teacher.get("/schools/kita/notices").succeeded()).contains("河川敷を走る。水筒を持参");
    // The source dropped 読書会 after a teacher had edited it.
    assertThat(teacher.get("/schools/kita/notices?past=yes").succeeded())
        .contains("図書室で行う。本を持参", "部活動見学", "10時開演", "11時開演", "委員会", "卒業文集")
        .doesNotContain("写真撮影");
    assertThat(teacher.get("/schools/minami/notices?past=yes").succeeded())
        .contains("水族館へ行く", "大雪のとき", "書き初め展");
    assertThat(run("source list kita")).contains("\nplan,3,7,2,");
  }

  @Test
  void aNamedSourceIsUndoneVersionByVersion() {
    String link = KITA_1A.thisYear;

    // The two edits were made to the second version, so they stand as they did then.
    assertThat(changeAt(link, "source undo kita plan"))
        .containsExactlyInAnyOrder("- 02-16 大掃除: 雑巾を持参", "+ 02-15 読書会: 図書室で行う。本を持参");
    assertThat(changeAt(link, "source undo kita plan"))
        .containsExactlyInAnyOrder("- 02-02 避難訓練: 3時間目", "+ 02-02 避難訓連: 3時間目", "+ 02-04 委員会: 放課後");
    assertThat(changeAt(link, "source undo kita plan"))
        .containsExactlyInAnyOrder(
            "- 02-01 全校朝会: 校長の話",
            "- 02-02 避難訓連: 3時間目",
            "- 02-04 委員会: 放課後",
            "- 02-05 授業参観: 5時間目。上履きを持参",
            "- 02-12 マラソン大会: 河川敷を走る。水筒を持参",
            "- 02-15 読書会: 図書室で行う。本を持参");
  }

  @Test
  void undoingAnImportGivesBackWhatItTookOver() {
    String link = MINAMI.thisYear;

    assertThat(changeAt(link, "source undo minami third.csv"))
        .containsExactlyInAnyOrder("- 図書室: 17時まで", "+ 図書室: 16時まで");
    assertThat(changeAt(link, "source undo minami second.csv"))
        .containsExactlyInAnyOrder("- スクールバス: 7:50発", "+ スクールバス: 7:40発", "- 正門: 18時に閉まる");
    assertThat(changeAt(link, "source undo minami first.csv"))
        .containsExactlyInAnyOrder("- スクールバス: 7:40発", "- 購買: 昼休みに開く");
  }

  @Test
  void theBoardsVersionsAreUndoneInEverySchoolThatShowsThem() {
    assertThat(changeAt(HIGASHI.nextYear, "source undo --all snow"))
        .containsExactlyInAnyOrder("- 大雪のとき: 7時に連絡する", "+ 大雪のとき: 6時に連絡する");
    assertThat(seen(KITA_1A.thisYear)).contains("大雪のとき: 7時に連絡する。北門は閉める");
    assertThat(seen(MINAMI.thisYear)).noneMatch(notice -> notice.contains("大雪"));

    assertThat(changeAt(MINAMI.thisYear, "source undo --all lunch"))
        .containsExactlyInAnyOrder("- 02-02 うどん: 小麦・卵", "+ 02-02 うどん: 小麦");
    assertThat(seen(HIGASHI.nextYear)).contains("02-02 うどん: 小麦");
    assertThat(seen(KITA_1A.thisYear)).noneMatch(notice -> notice.contains("うどん"));

    assertThat(changeAt(KITA_1A.thisYear, "source undo --all city"))
        .containsExactlyInAnyOrder("- " + FAIR, "+ 03-10 科学展");

    run("source remove --all snow");
    for (String link : List.of(KITA_1A.thisYear, HIGASHI.nextYear)) {
      assertThat(seen(link)).noneMatch(notice -> notice.contains("大雪"));
    }
  }

  @Test
  void theSameFilesAgainChangeNothingAndBringNothingBack() throws IOException {
    String sources = run("source list kita") + run("source list minami");
    List<List<String>> before = List.of(seen(KITA_1A.thisYear), seen(MINAMI.thisYear));

    importFile("kita", "plan.csv", PLAN_FILE, "--source", "plan");
    importFile("kita", "days-off.csv", DAYS_OFF_FILE, "--source", "days-off", "--closures");
    importFile("minami", "second.csv", "key,title,body\nbus,スクールバス,7:50発\ngate,正門,18時に閉まる\n");
    importFile("minami", "third.csv", "key,title,body\nlibrary,図書室,17時まで\n");

    assertThat(List.of(seen(KITA_1A.thisYear), seen(MINAMI.thisYear))).isEqualTo(before);
    assertThat(run("source list kita") + run("source list minami")).isEqualTo(sources);
    assertThat(closures()).isEqualTo(CLOSURES);
  }

  @Test
  void withdrawnAndErasedRowsStayAwayWhenTheirSourceRewordsThem() throws IOException {
    List<String> before = seen(KITA_1A.thisYear);
    String next = PLAN_FILE.replace("16時から", "15時から").replace("制服", "体操服").replace("校長", "教頭");

    importFile("kita", "plan.csv", next, "--source", "plan");

    assertThat(changeSince(before, KITA_1A.thisYear))
        .containsExactlyInAnyOrder("- 02-01 全校朝会: 校長の話", "+ 02-01 全校朝会: 教頭の話");
  }

  @Test
  void aRemovedSourceCanBeImportedAgain() throws IOException {
    String file = "date,title,body\n2027-02-02,書き初め展,廊下に展示\n";
    List<String> before = seen(MINAMI.thisYear);

    importFile("minami", "removed.csv", file, "--source", "removed");

    assertThat(changeSince(before, MINAMI.thisYear)).containsExactly("+ 02-02 書き初め展: 廊下に展示");
  }

  @Test
  void subscriptionsGoOnWhereTheyWere() {
    feed.answer(200, "key,date,title,body\nc1,2027-03-02,面談,相談室で\n");
    assertThat(changeAt(KITA_1B.thisYear, "source refresh kita class-sheet")).isEmpty();
    assertThat(changeAt(KITA_1B.thisYear, "source refresh kita class-sheet --allow-removal"))
        .containsExactlyInAnyOrderElementsOf(
            with(CLASS_SHEET.stream().map(gone -> "- " + gone).toList(), "+ 03-02 面談: 相談室で"));
    assertThat(seen(KITA_1A.thisYear)).noneMatch(notice -> notice.contains("面談"));

    // This is the version that was undone, so the undo holds until the calendar changes.
    feed.publish(event("game", "20270313", "練習試合"));
    assertThat(changeAt(MINAMI.thisYear, "source refresh minami clubs")).isEmpty();
    feed.publish(event("game", "20270320", "練習試合"));
    assertThat(changeAt(MINAMI.thisYear, "source refresh minami clubs"))
        .containsExactlyInAnyOrder("- 03-06 練習試合", "+ 03-20 練習試合");

    feed.publish(event("fair", "20270312", "科学展"));
    assertThat(changeAt(HIGASHI.nextYear, "source refresh --all city"))
        .containsExactlyInAnyOrder("- " + FAIR, "+ 03-12 科学展");
  }

  private void assertGets(String link, List<String> notices) {
    assertThat(seen(link)).containsExactlyInAnyOrderElementsOf(notices);
  }

  /** What a link loses, marked "-", and gains, marked "+", by a command. */
  private List<String> changeAt(String link, String command) {
    List<String> before = seen(link);
    run(command);
    return changeSince(before, link);
  }

  private List<String> changeSince(List<String> before, String link) {
    List<String> lost = new ArrayList<>(before);
    List<String> changes = new ArrayList<>();
    for (String notice : seen(link)) {
      if (!lost.remove(notice)) {
        changes.add("+ " + notice);
      }
    }
    lost.forEach(notice -> changes.add("- " + notice));
    return changes;
  }

  private List<String> seen(String link) {
    return notices(link).values().stream()
        .map(
            notice ->
                (notice.day() == null ? "" : notice.day().toString().substring(5) + " ")
                    + notice.title()
                    + (notice.text().isEmpty() ? "" : ": " + notice.text()))
        .toList();
  }

  private Map<String, SeenNotice> notices(String link) {
    return SeenNotice.by(
        student(link),
        STORED.stream().map(row -> row.getAsJsonObject().get("key").getAsString()).toList());
  }

  private List<String> lessons(String link) {
    var days = Http.json(Http.get(student(link), "/api/class")).getAsJsonArray("days");
    return days.get(0).getAsJsonObject().getAsJsonArray("lessons").asList().stream()
        .map(JsonElement::getAsString)
        .toList();
  }

  private int status(String link) {
    return Http.get(student(link), "/api/notices").statusCode();
  }

  private StudentClient student(String link) {
    return StudentClient.of(function.port(), link);
  }

  private List<String> closures() {
    return run("closure show kita").lines().skip(1).toList();
  }

  private void importFile(String school, String name, String csv, String... options)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name), csv);
    List<String> words = with(List.of("notice", "import", school, file.toString()), options);
    CommandRun.of(env, clock, words.toArray(String[]::new)).succeeded();
  }

  private String run(String command) {
    return CommandRun.of(env, clock, command.split(" ")).succeeded();
  }

  private static List<String> with(List<String> some, String... more) {
    return with(some, List.of(more));
  }

  private static List<String> with(List<String> some, Collection<String> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
