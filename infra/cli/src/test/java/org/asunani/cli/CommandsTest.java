package org.asunani.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.link.LinkCode;
import org.asunani.migration.Migrator;
import org.asunani.testbed.Login;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The admin commands, as a script uses them. */
class CommandsTest {
  @AutoClose final TestDatabase db = TestDatabase.migratedBy(Migrator::migrate);
  final TestClock clock = new TestClock();
  Env env = db.env(Login.STAFF);

  @BeforeEach
  void addASchool() {
    run("school add north --name 北高校").succeeded();
    run("class add north 1-A").succeeded();
  }

  @Test
  void linkCreatePrintsTheLinkAloneAndKeepsOnlyItsHash() {
    env = env.with(Setting.ASUNANI_PUBLIC_URL, "https://ask.example.org/");
    String link = run("link create North １-ａ").succeeded();

    assertThat(link).matches("https://ask\\.example\\.org/#\\w{4}(-\\w{4}){3}\\R");
    LinkCode code = LinkCode.parse(link.split("#")[1]).orElseThrow();
    assertThat(db.sql("SELECT class_name, code_hash FROM class_link"))
        .containsExactly("1-A|" + code.hash());
    assertThat(db.sql("SELECT audit_event::text FROM audit_event"))
        .noneMatch(event -> event.contains(code.printed()));
  }

  @Test
  void linkSheetsPrintsOneSelfContainedFileForTheSchoolsOwnYear() {
    run("class add north 1-B").succeeded();
    run("school set north --year-end 7/20").succeeded();
    run("link create north 1-A --days 7 --label Trip").succeeded();

    String html = run("link sheets north --next-year").succeeded();

    assertThat(html)
        .startsWith("<!doctype html>")
        .containsSubsequence("<style>", "北高校", "1-A", "<svg", "1-B", "from 21 July 2027")
        .doesNotContain("href=", "src=", "url(");
    assertThat(db.sql("SELECT class_name, label, school_year FROM class_link"))
        .containsExactlyInAnyOrder("1-A|Trip|2026-07-21", "1-A|#1|2027-07-21", "1-B|#1|2027-07-21");
  }

  @Test
  void aTimetableIsPreviewedImportedAndCopied(@TempDir Path folder) throws IOException {
    run("class add north 1-B").succeeded();
    Path file = Files.writeString(folder.resolve("week.csv"), ",Mon 1,Mon 2\n1-A,,Art\n");

    assertThat(run("timetable import north " + file + " --dry-run").succeeded())
        .contains("1-A,monday,1", "Art");
    assertThat(db.sql("SELECT lessons FROM timetable_day")).isEmpty();
    run("timetable import north " + file).succeeded();
    run("timetable copy north 1-A 1-b").succeeded();

    assertThat(db.sql("SELECT class_name, lessons FROM timetable_day"))
        .containsExactlyInAnyOrder("1-A|\nArt", "1-B|\nArt");
  }

  @Test
  void aPlanNeedsItsClassAndAWordForAHoliday(@TempDir Path folder) throws IOException {
    String plan = "Bring a hat.\n,2/22(月),2/23(火)\n1,Art,PE\n提出物,Essay,\n下校,2:45,\n宿題,Read,\n";
    String command = "timetable import north " + Files.writeString(folder.resolve("w.csv"), plan);

    assertThat(run(command).err()).contains("--for");
    assertThat(run(command + " --for 1-a --dry-run").succeeded())
        .contains("no_school,due,ends,notes", ",Essay,14:45,宿題: Read");
    assertThat(run(command + " --for 1-A").err())
        .contains("not published", "stays off on 2027-02-23", "--despite-days-off");
    assertThat(run(command + " --for 1-A --despite-days-off").err())
        .contains("Days that changed: 1")
        .doesNotContain("stays off");

    Files.writeString(folder.resolve("w.csv"), plan.replace("Read", "090-1234-5678"));
    assertThat(run(command + " --for 1-A").err())
        .contains("090-1234-5678", "--allow-personal-details");
    assertThat(db.sql("SELECT notes FROM timetable_change")).noneMatch(it -> it.contains("090"));
    run(command + " --for 1-A --allow-personal-details").succeeded();
  }

  @Test
  void aRevisedPlanSaysWhichDayIsAsUsualAgain(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("w.csv"), ",2/15,2/16,2/17,2/18\n1,PE,PE,PE,PE\n");
    String command = "timetable import north " + file + " --for 1-A";
    run(command).succeeded();
    Files.writeString(file, ",2/15,2/16,2/17\n1,PE,PE,PE\n");

    assertThat(run(command + " --dry-run").succeeded()).contains("2027-02-18,(as usual)");
    assertThat(run(command).err()).contains("1-A is as usual on 2027-02-18");
  }

  @Test
  void linkRevokeEndsThatClassesLinksAndNoOthers() {
    run("class add north 1-B").succeeded();
    Stream.of("1-A", "1-A", "1-B").forEach(name -> run("link create north " + name).succeeded());

    run("link revoke north 1-A").succeeded();

    assertThat(db.sql("SELECT class_name FROM class_link WHERE revoked_at IS NULL"))
        .containsExactly("1-B");
  }

  @Test
  void aClassTakesItsYearGroupFromItsName() {
    Stream.of("１０年２組", "さくら", "ばら --year-group 年長")
        .forEach(name -> run("class add north " + name).succeeded());

    assertThat(db.sql("SELECT name, year_group FROM school_class"))
        .containsExactlyInAnyOrder("1-A|1", "10年2組|10", "さくら|null", "ばら|年長");
  }

  @Test
  void limitSetChangesOnlyWhatIsGiven() {
    run("limit set north --monthly 1,234.5 --link-per-day 0 --rendering-percent 35%").succeeded();

    assertThat(db.sql("SELECT * FROM school_gate"))
        .containsExactly("north|f|1234500000|1000|0|60|6|35");
    assertThat(db.sql("SELECT detail FROM audit_event WHERE role = 'finance'"))
        .containsExactly(
            "monthly: 5000 → 1234.5, link_per_day: 300 → 0, rendering_percent: 20 → 35");
  }

  @Test
  void limitBoardSetsShowsAndRemovesACeiling() {
    assertThat(run("limit board --yearly 16,000").succeeded())
        .contains("\n2026-04,2027-03,16000,0,15000,1000,JPY", "\n2027-04,2028-03,,0,60000,,JPY");
    assertThat(run("limit top-up north 1001").err()).contains("OVER_CEILING", "¥1 above");
    assertThat(run("school add south --name South").err()).contains("limit of 0 JPY", "no room");
    assertThat(run("limit board --year next --yearly 59999").err()).contains("below what is");
    assertThat(run("limit board --year 2027-05 --yearly 1").err()).contains("2026-04, 2027-04");

    assertThat(run("limit board --remove").succeeded()).contains("\n2026-04,2027-03,,");
  }

  @Test
  void aFigureThatLooksLikeASlipIsSavedOnlyWithYes() {
    run("limit board --year next --yearly 3,000,000").succeeded();
    run("price set gemini-3.5-flash-lite --input 0.30 --output 2.50").succeeded();
    for (String slip :
        List.of(
            "price set gemini-3.5-flash-lite --input 200 --output 200",
            "price set llama --input 0.0001 --output 0.0004",
            "limit board --year next --yearly 300,000,000")) {
      long events = db.number("SELECT count(*) FROM audit_event");
      assertThat(run(slip).err()).as(slip).contains("UNCONFIRMED", "again with --yes");
      assertThat(db.number("SELECT count(*) FROM audit_event")).isEqualTo(events);
      run(slip + " --yes").succeeded();
    }
  }

  @Test
  void ordinaryFirstFiguresNeedNoYesAndAnOddLimitIsSavedWithAWarning() {
    assertThat(run("limit top-up north 50,000").err()).contains("far above");
    assertThat(run("limit set north --monthly 9,000,000").err()).contains("far above");
    assertThat(run("limit set north --monthly 100").err()).contains("far below");
    assertThat(run("spend").succeeded()).contains("\nnorth,50100,");

    run("limit board --year next --yearly 12,000,000").succeeded();
    run("price set small --input 0.05 --cached 0.005 --output 0.40").succeeded();
    run("price set large --input 5 --output 25").succeeded();
    run("price set cheap-to-cache --input 0.435 --cached 0.003625 --output 0.87").succeeded();
  }

  @Test
  void aTopUpEndsWithItsMonthAndPastMonthsKeepTheirLimits() {
    run("limit top-up north 500").succeeded();
    clock.set("2027-03-01T00:00:00+09:00");
    run("limit set north --monthly 8000").succeeded();

    assertThat(run("spend").succeeded())
        .startsWith("school,limit,spent,held,questions,")
        .contains("\nnorth,8000,0,0,0,");
    assertThat(run("spend --month 2027-02").succeeded()).contains("\nnorth,5000,");
    assertThat(run("spend --month 2027-01").succeeded()).contains("\nnorth,5500,");
  }

  @Test
  void pausingTwiceSucceedsAndResumingAllLeavesASchoolsOwnPause() {
    Stream.of("pause north", "pause north", "pause --all", "resume --all")
        .forEach(step -> run("school " + step).succeeded());

    assertThat(db.sql("SELECT gate.paused, deployment.paused FROM school_gate gate, deployment"))
        .containsExactly("t|f");
    run("school resume north").succeeded();
    assertThat(db.sql("SELECT paused FROM school_gate")).containsExactly("f");
  }

  @Test
  void schoolsPricesAndStaffAreListedAsTheyWereSet() {
    run("school set north --plan large --uses-model false --retention-days 7").succeeded();
    run("price set llama --input 0.1 --output 20").succeeded();
    run("staff add Sato@Example.org teacher --school north").succeeded();

    assertThat(run("school list").succeeded())
        .contains("north,北高校,Asia/Tokyo,JP,large,false,7,false");
    assertThat(run("price list").succeeded()).contains("llama,global,2027-01-19,0.1,0.1,20");
    assertThat(run("staff list").succeeded()).contains("sato@example.org,teacher,north");
    run("staff remove sato@example.org teacher --school north").succeeded();
    assertThat(run("staff list").succeeded()).doesNotContain("sato");
  }

  @Test
  void languagesStayUntilTheyAreSetAgain() {
    run("school set north --languages VI、ｐｔ,ja_easy,vi").succeeded();
    run("school set north --plan large").succeeded();
    assertThat(run("school set north --languages pt,br").err()).contains("\"br\"", "zh", "none");
    assertThat(run("school list").succeeded()).contains(",03-31,\"ja-easy,pt,vi\"");

    run("school set north --languages none").succeeded();
    assertThat(db.sql("SELECT languages FROM school")).containsExactly("{}");
  }

  @Test
  void theFirstSchoolFixesTheCurrency() {
    env = env.with(Setting.ASUNANI_CURRENCY, "USD");

    assertThat(run("school add south --name 南").err()).contains("ASUNANI_CURRENCY is USD", "JPY");
  }

  @Test
  void badInputNamesItsCauseAndChangesNothing() {
    Map<String, String> causes =
        Map.ofEntries(
            Map.entry("school add north --name again", "already a school north"),
            Map.entry("school add 北 --name x", "school ID"),
            Map.entry("school add x --name x --zone +09:00", "time zone"),
            Map.entry("school add x --name x --country UK", "GB"),
            Map.entry("school pause nowhere", "no school nowhere"),
            Map.entry("class add north 1-a", "already has a class"),
            Map.entry("link create north 9-Z", "no class 9-Z"),
            Map.entry("limit set north", "at least one"),
            Map.entry("limit set north --daily-questions 5 --monthly -1", "Monthly limit"),
            Map.entry("limit set north --monthly 0.0000001", "six at most"),
            Map.entry("limit set north --link-per-day 1.5", "whole number"),
            Map.entry("spend --month 2027-13", "2027-01"),
            Map.entry("price set m --input 1 --output 1 --from 2027-02-30", "date"),
            Map.entry("staff add a@example.org teacher", "name the school"));
    long events = db.number("SELECT count(*) FROM audit_event");

    causes.forEach(
        (command, cause) -> {
          CommandRun refused = run(command);
          assertThat(refused.status()).as(command).isNotZero();
          assertThat(refused.out()).as(command).isEmpty();
          assertThat(refused.err()).as(command).contains(cause);
        });
    assertThat(db.number("SELECT count(*) FROM audit_event")).isEqualTo(events);
  }

  @Test
  void aSchoolWithNoQuestionsPassesTheLedgerCheckAndTheSweep() {
    assertThat(run("ledger check").succeeded())
        .contains("Schools: 1. Ledger rows: 0. Differences: 0.");
    assertThat(run("sweep").succeeded()).contains("Holds closed: 0.");
  }

  @Test
  void spendPrintsFractionsOfAYen() {
    db.sql("UPDATE month_spend SET spent_micros = 4500000");

    assertThat(run("spend --month 2027-01").succeeded()).contains("\nnorth,5000,4.5,");
  }

  private CommandRun run(String command) {
    return CommandRun.of(env, clock, command.split(" "));
  }
}
