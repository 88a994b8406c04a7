package org.asunani.staff.school.roster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.asunani.config.Setting;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.files.table.Table;
import org.asunani.staff.link.Links;
import org.asunani.staff.school.Audience;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.roster.RosterImport.Removing;
import org.asunani.staff.school.setup.ClassRenaming;
import org.asunani.staff.school.setup.Schools;
import org.asunani.testbed.Login;
import org.asunani.testing.AtOnce;
import org.asunani.testing.ConsoleUser.Response;
import org.junit.jupiter.api.Test;

class RosterTest extends RosterFixture {
  private static final String BOARD =
      HEADER
          + """
          0101,North,1-A,a@example.org,teacher
          0101,North,"1-B, 2-A",,
          0101,,,S@Example.org,"teacher, safeguarding"
          south,South,ひまわり,a@example.org,teacher
          """;

  @Test
  void aYearsEndMayBeADateCellInAnyFormat() throws IOException {
    var file = new ByteArrayOutputStream();
    try (var book = new XSSFWorkbook()) {
      var sheet = book.createSheet();
      var header = sheet.createRow(0);
      header.createCell(0).setCellValue("school");
      header.createCell(1).setCellValue("name");
      header.createCell(2).setCellValue("year_end");
      var style = book.createCellStyle();
      style.setDataFormat(book.createDataFormat().getFormat("m\"月\"d\"日\"(aaa)"));
      var row = sheet.createRow(1);
      row.createCell(0).setCellValue("north");
      row.createCell(1).setCellValue("North");
      row.createCell(2).setCellValue(LocalDate.of(2027, 3, 25));
      row.getCell(2).setCellStyle(style);
      book.write(file);
    }

    confirm(preview(file.toByteArray())).succeeded();

    assertThat(db.sql("SELECT year_end FROM school")).containsExactly("03-25");
  }

  @Test
  void anotherSpellingOrAFormerNameIsTheSameClass() {
    var north = new SchoolId("north");
    Response both = preview(HEADER + "north,North,\"1-A, 1年A組, 1-B, 1-C\",,");
    assertThat(both.body()).contains("is taken as the class 1-A");
    confirm(both).succeeded();
    console.arrange(ClassRenaming.rename(north, "1-C", "さくら"));

    assertThat(preview(HEADER + "north,,\"1年A組, 1B, 1-C\",,").body())
        .contains("is here already")
        .doesNotContain("id=\"apply\"");
    assertThatThrownBy(() -> console.arrange(Classes.add(north, "1年B組")))
        .hasMessageContaining("already has a class 1-B");

    db.sql("INSERT INTO school_class VALUES ('north', '1A', '1')");
    assertThat(preview(HEADER + "north,,1年A組,,").body()).contains("Write its name exactly");
    importing(HEADER + "north,,\"1A, 1-B, 1-C, さくら\",,", "retire_classes");
    assertThat(classes())
        .containsExactlyInAnyOrder("north|1A|1", "north|1-B|1", "north|1-C|1", "north|さくら|1");
  }

  @Test
  void aClassWithACommaSurvivesExportAndImport() {
    var north = new SchoolId("north");
    importing(HEADER + "north,North,,,");
    db.sql("INSERT INTO school_class VALUES ('north', '1,2年', NULL)");

    importing(
        console
            .database()
            .read(
                north, tx -> RosterFile.write(tx, School.require(tx, north), new SchoolId("new"))));

    assertThat(classes()).containsExactlyInAnyOrder("north|1,2年|", "new|1,2年|");
    assertThat(preview(HEADER + "north,,\"1,2年\",,").body()).contains("is here already");
  }

  @Test
  void aClassThatMovesUpTakesItsNewYearGroupAndLeavesItsNameToTheIntake() {
    var north = new SchoolId("north");
    importing("school,name,class,year_group\nnorth,North,\"1-A, 1-C\",\nnorth,,1-B,lower");
    console.arrange(ClassRenaming.rename(north, "1-A", "2-A"));
    console.arrange(ClassRenaming.rename(north, "1-B", "2-B"));
    console.arrange(ClassRenaming.rename(north, "1-C", "さくら"));
    console.arrange(ClassRenaming.rename(north, "さくら", "2-C"));

    var names = console.database().read(north, tx -> new Audiences(tx, north));
    assertThat(names.named("1-A")).isEmpty();
    assertThat(names.named("さくら")).contains(new Audience("2-C", null));
    importing(HEADER + "north,,1-A,,");
    assertThat(classes())
        .containsExactlyInAnyOrder("north|2-A|2", "north|2-B|lower", "north|2-C|2", "north|1-A|1");
  }

  @Test
  void oneFileSetsUpABoardInOneWriteAndMayBeSentAgain() {
    Response preview = preview(BOARD);
    assertThat(text(preview.body()))
        .contains("New schools: 2. New classes: 4. New roles: 4.", "calls for help: South ");
    assertThat(db.number("SELECT count(*) FROM school")).isZero();

    assertThat(confirm(preview).status()).isEqualTo(303);
    long events = auditEvents();
    assertThat(confirm(preview).status()).as("a second tap").isEqualTo(303);

    assertThat(classes())
        .containsExactlyInAnyOrder("0101|1-A|1", "0101|1-B|1", "0101|2-A|2", "south|ひまわり|");
    assertThat(staff())
        .containsExactlyInAnyOrder(
            "0101|a@example.org|teacher",
            "0101|s@example.org|teacher",
            "0101|s@example.org|safeguarding",
            "south|a@example.org|teacher");
    assertThat(
            db.sql(
                "SELECT count(DISTINCT xmin::text), count(*) FILTER (WHERE action = 'member.added') FROM audit_event WHERE actor = 'admin@example.org'"))
        .containsExactly("1|4");
    assertThat(db.sql("SELECT currency FROM deployment")).containsExactly("JPY");
    assertThat(
            db.number(
                "SELECT count(*) FROM school_gate JOIN month_spend USING (school_id, monthly_micros)"))
        .isEqualTo(2);
    assertThat(preview(BOARD).body()).contains("is here already").doesNotContain("id=\"apply\"");
    assertThat(auditEvents()).isEqualTo(events);
  }

  @Test
  void everyBadLineIsNamedAndNothingChanges() {
    console.addSchool("shut");
    db.sql("UPDATE school SET closed_at = now()");
    long events = auditEvents();

    Response refused =
        preview(
            """
            school,name,class,email,role,zone,country,year group
            north,North,1-A,a@example.org,teacher,,,1
            north,North,,not an address,teacher
            north,North,,pupil@example.org,student
            north,North,,pupil@example.org,
            north,Northern,1-B
            typo,,1-A
            north,North,1月2日
            north,North,,b@example.org,admin
            ,,1-C
            shut,,1-A
            east,East,,,,Mars/Olympus
            west,West,,,,,GB
            north,North,1-a,,,,,2
            """
                + "north,North,,x,teacher\n".repeat(30));

    assertThat(refused.refusal()).isEqualTo("INVALID");
    List<Integer> named =
        Pattern.compile("Line (\\d+): ")
            .matcher(refused.body())
            .results()
            .map(found -> Integer.valueOf(found.group(1)))
            .toList();
    assertThat(named).isSorted().doesNotHaveDuplicates().startsWith(3).endsWith(44).hasSize(42);
    assertThat(text(refused.body()))
        .contains("turned into a date", "no school typo yet", "closed")
        .doesNotContain("pupil@");
    assertThat(db.sql("SELECT school_id FROM school")).containsExactly("shut");
    assertThat(auditEvents()).isEqualTo(events);
  }

  @Test
  void whoIsNoLongerInTheFileIsListedAndRemovedOnlyWhenTicked() {
    importing(BOARD);
    var north = new SchoolId("0101");
    console.hire("admin@example.org", Role.TEACHER, north);
    console.hire("money@example.org", Role.FINANCE, null);
    console.hire("old-admin@example.org", Role.ADMIN, null);
    console.arrange(Links.create(north, "1-B"));
    String revised =
        HEADER
            + "0101,North,\"1-A,2-A,3-A\",a@example.org,teacher\n,,,new-admin@example.org,admin\n";

    Response preview = preview(revised);
    assertThat(text(preview.body()))
        .contains(
            "s@example.org North Safeguarding",
            "old-admin@",
            "1-B North",
            "your own role Admin",
            "nobody in Safeguarding: North")
        .doesNotContain("South", "money@");
    confirm(preview).succeeded();
    assertThat(staff()).hasSize(5);
    assertThat(classes()).hasSize(5);

    importing(revised, "remove_staff");
    assertThat(staff())
        .containsExactlyInAnyOrder(
            "0101|a@example.org|teacher",
            "0101|admin@example.org|teacher",
            "south|a@example.org|teacher");
    assertThat(db.sql("SELECT email FROM staff_member WHERE school_id IS NULL"))
        .containsExactlyInAnyOrder(
            "admin@example.org", "money@example.org", "new-admin@example.org");
    assertThat(classes()).hasSize(5);

    importing(revised, "retire_classes");
    assertThat(classes()).hasSize(4).doesNotContain("0101|1-B|1");
    assertThat(preview(HEADER + "0101,North\n").body())
        .as("a file of schools alone")
        .doesNotContain("no longer");

    importing(BOARD);
    assertThat(classes()).contains("0101|1-B|1");
    assertThat(
            db.number(
                "SELECT count(*) FROM class_link WHERE revoked_at IS NULL OR class_name = '1-B'"))
        .isZero();
  }

  @Test
  void aPreviewThatAColleagueHasOvertakenIsShownAfreshAndRemovesNobody() {
    importing(BOARD);
    Response preview = preview(HEADER + "0101,North,,a@example.org,teacher\n");
    console.hire("newcomer@example.org", Role.TEACHER, new SchoolId("0101"));

    Response stale = confirm(preview, "remove_staff");

    assertThat(stale.refusal()).isEqualTo("CONFLICT");
    assertThat(stale.body()).contains("newcomer@example.org", "id=\"apply\"");
    assertThat(staff()).hasSize(5);
  }

  @Test
  void anIdThatASpreadsheetMadeANumberIsStillThatSchool() throws IOException {
    importing(BOARD + "202,East\n0202,East\n");
    var file = new ByteArrayOutputStream();
    try (var book = new XSSFWorkbook()) {
      var sheet = book.createSheet();
      sheet.createRow(0).createCell(0).setCellValue("学校コード");
      sheet.getRow(0).createCell(1).setCellValue("学級");
      sheet.createRow(1).createCell(0).setCellValue(101);
      sheet.getRow(1).createCell(1).setCellValue("三年一組");
      book.write(file);
    }

    confirm(preview(file.toByteArray())).succeeded();

    assertThat(classes()).contains("0101|三年一組|3");
    assertThat(text(preview(HEADER + "101,Another\n").body()))
        .contains("Line 2: 101 looks like the school 0101");
    assertThat(db.sql("SELECT school_id FROM school"))
        .containsExactlyInAnyOrder("0101", "0202", "south");

    var finance = console.hire(Role.FINANCE, null);
    byte[] limits = "school,limit\n101,7000\n".getBytes(UTF_8);
    assertThat(text(finance.upload("/finance/limits", "limits.csv", limits).succeeded()))
        .contains("North", "7000");
    console.addSchool("00101");
    assertThat(finance.upload("/finance/limits", "limits.csv", limits).body())
        .contains("00101, 0101");
    assertThat(preview(HEADER + "101,North\n").body()).contains("00101, 0101");
  }

  @Test
  void aJapaneseFileAndTheTemplateAndAnExportAllImport() {
    String japanese =
        """
        令和9年度 職員名簿
        学校ID,学校名,氏名,学年,クラス,メールアドレス,役割,プラン,モデルの利用
        minami,=南中,担当者,,１年２組,t@example.org,教員・生徒支援,basic,FALSE
        minami,=南中,,なし,7組,,,,
        minami,=南中,,特別,2-A,,,,
        """;
    Response preview = preview(japanese.getBytes(Charset.forName("windows-31j")));
    assertThat(preview.body()).contains("were not read: 氏名").doesNotContain("担当者");
    confirm(preview).succeeded();
    List<String> before = classes();
    assertThat(before).containsExactlyInAnyOrder("minami|1年2組|1", "minami|7組|", "minami|2-A|特別");

    var id = new SchoolId("minami");
    String export =
        console.database().read(id, tx -> RosterFile.write(tx, School.require(tx, id), id));
    assertThat(preview(export).body()).contains("is here already").doesNotContain("no longer");
    importing(export.replace("minami", "copy"));
    assertThat(db.sql("SELECT DISTINCT name, plan, uses_model FROM school"))
        .containsExactly("=南中|basic|f");
    assertThat(classes())
        .containsAll(before.stream().map(row -> row.replace("minami", "copy")).toList());

    importing("school,name,plan,class,year_group\ncopy,Renamed,large,2-a,2\n");
    assertThat(db.sql("SELECT name, plan, uses_model FROM school WHERE school_id = 'copy'"))
        .containsExactly("Renamed|large|f");
    assertThat(classes()).contains("copy|2-A|2", "minami|2-A|特別");

    for (String language : List.of("en", "ja")) {
      String template =
          admin.with("Accept-Language", language).get("/admin/roster/template.csv").succeeded();
      assertThat(text(preview(template).succeeded()))
          .contains("New schools: 1. New classes: 2. New roles: 3.");
    }
  }

  @Test
  void adminsSeeWhatEachSchoolLacksAndWhichOfTwoNamesakesItIs() {
    importing(BOARD + "empty,South\n");
    console.arrange(Links.create(new SchoolId("0101"), "1-A"));
    db.sql(
        "INSERT INTO notice (school_id, key, title, body, updated_at) VALUES ('south', 'k', 't', '', now())");

    assertThat(text(admin.get("/admin/schools").succeeded()))
        .containsPattern("North [^(]*No link for 2 of 3 classes No notices standard")
        .containsPattern("South \\(empty\\) [^(]*No classes No notices Nobody in Safeguarding")
        .containsPattern("South \\(south\\) [^(]*No links Nobody in Safeguarding");
    assertThat(text(console.hire(Role.FINANCE, null).get("/finance").succeeded()))
        .contains("South (empty)", "South (south)")
        .doesNotContain("North (");

    admin
        .post("/admin/schools/empty/classes", "class", "1-B, 1-C\n中2A", "year_group", "")
        .succeeded();
    assertThat(admin.post("/admin/schools/empty/classes", "class", "1-D、1-B").refusal())
        .isEqualTo("DUPLICATE");
    assertThat(classes())
        .filteredOn(row -> row.startsWith("empty"))
        .containsExactlyInAnyOrder("empty|1-B|1", "empty|1-C|1", "empty|中2A|2");
    assertThat(text(admin.get("/admin/schools/empty").succeeded()))
        .contains("Still missing: No links No notices");
  }

  @Test
  void importsInAnyOrderRaceEachOtherAndSingleAddsWithoutADeadlockOrASecondSchool() {
    List<String> rows = new ArrayList<>();
    for (int n = 1; n <= 20; n++) {
      rows.add("0%d,School 0%d,1-A,t%d@example.org,teacher\n".formatted(n, n, n));
    }
    SchoolId first = console.addSchool("01");
    console.addSchool("02");
    var exchange = console.database().exchange();
    List<Write<?>> writes =
        new ArrayList<>(
            List.of(
                Classes.add(first, "1-A"), Schools.add(School.of("03", "School 03"), exchange)));
    for (int n = 0; n < 6; n++) {
      Collections.shuffle(rows, new Random(n));
      String csv = HEADER + String.join("", rows);
      byte[] file = (n % 2 == 0 ? csv : csv.replaceAll("\n0(?!3,)", "\n")).getBytes(UTF_8);
      writes.add(
          RosterImport.of(
              Roster.read(file, clock.instant()),
              new Removing(true, true),
              Actor.command(),
              exchange));
    }

    try (var pool =
        StaffDatabase.forConsole(
            db.env(Login.STAFF)
                .with(Setting.ASUNANI_POOL_SIZE, 8)
                .with(Setting.ASUNANI_CONNECTION_TIMEOUT_MS, 60_000),
            clock)) {
      List<String> outcomes =
          AtOnce.results(
              writes.size(),
              i -> {
                try {
                  pool.write(Actor.command(), writes.get(i));
                  return "done";
                } catch (Refusal refusal) {
                  return refusal.code().name();
                }
              });
      assertThat(outcomes.subList(0, 2)).isSubsetOf("done", "DUPLICATE");
      assertThat(outcomes.subList(2, 8)).containsOnly("done");
    }

    assertThat(
            db.sql(
                "SELECT action, count(*) FROM audit_event WHERE school_id IS NOT NULL GROUP BY action"))
        .containsExactlyInAnyOrder("school.added|20", "school.class_added|20", "member.added|20");
    assertThat(classes()).hasSize(20);
    assertThat(staff()).hasSize(20);
  }

  @Test
  void aSchoolThatClosesWhileAnImportWaitsForItGetsNothing() throws SQLException {
    console.addSchool("south");
    Roster roster = Roster.read(BOARD.getBytes(UTF_8), clock.instant());
    var write =
        RosterImport.of(roster, Removing.NOTHING, Actor.command(), console.database().exchange());
    try (Connection closing = DriverManager.getConnection(db.superuserUrl())) {
      closing.setAutoCommit(false);
      closing.createStatement().execute("UPDATE school SET closed_at = now()");
      var importing = CompletableFuture.runAsync(() -> console.arrange(write));
      while (!importing.isDone()
          && db.number(
                  "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
              == 0) {
        Thread.onSpinWait();
      }
      closing.commit();

      assertThat(importing)
          .failsWithin(Duration.ofMinutes(1))
          .withThrowableThat()
          .withMessageContaining("Line 5");
    }
    assertThat(classes()).isEmpty();
  }

  @Test
  void aRosterMayHaveMoreRowsThanOtherTablesButNotAnyNumber() {
    String row = "north,North,1-A,,\n";
    assertThat(preview(HEADER + row.repeat(Table.MAX_ROWS + 100)).status()).isEqualTo(200);
    assertThat(preview(HEADER + row.repeat(Roster.MAX_LINES + 1)).refusal()).isEqualTo("TOO_LARGE");
  }
}
