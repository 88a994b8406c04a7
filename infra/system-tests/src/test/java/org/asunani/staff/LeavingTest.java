package org.asunani.staff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.asunani.emulator.Script;
import org.asunani.testbed.Login;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exporting and closing by the commands, as students see it over HTTP. */
class LeavingTest {
  @AutoClose static final TestDeployment deployment = new TestDeployment();

  @TempDir Path folder;

  @Test
  void anExportImportedIntoAnEmptySchoolGivesStudentsTheSamePages() throws IOException {
    deployment.clock.set("2027-01-19T20:00:00+09:00");
    String id = deployment.newSchool().id;
    fill(id);
    run("staff", "add", "sato@example.org", "teacher", "--school", id).succeeded();
    student(id, "1-A").ask("zqx 遠足の持ち物は？");

    CommandRun export = run("school", "export", id, folder.toString(), "--as", "moved");
    for (String file : export.succeeded().lines().toList()) {
      assertThat(Files.readString(Path.of(file))).doesNotContain("zqx");
    }
    for (String line :
        export.err().lines().filter(each -> each.startsWith("  asunani ")).toList()) {
      String[] command = line.replace("  asunani ", "").split(" ");
      command[command.length - 1] = folder.resolve(command[command.length - 1]).toString();
      CommandRun step = run(command);
      step.succeeded();
      assertThat(step.err()).doesNotContain("--closures");
    }

    assertThat(run("staff", "list").succeeded()).contains("sato@example.org,teacher,moved");
    var seen = new StringBuilder();
    for (String day : List.of("01-19", "01-25", "02-10", "03-02")) {
      deployment.clock.set("2027-" + day + "T20:00:00+09:00");
      for (String className : List.of("1-A", "1-B", "2-A")) {
        List<String> before = pages(student(id, className));
        assertThat(pages(student("moved", className)))
            .as(className + " on " + day)
            .isEqualTo(before);
        seen.append(before);
      }
    }
    assertThat(seen).contains("遠足", "延期", "あとで", "学級閉鎖", "大雪", "絵の具", "集会", "祝日授業");

    assertThat(run("school", "export", id, folder.toString()).err()).contains("--overwrite");
    assertThat(folder.resolve("roster.csv")).content(UTF_8).contains("moved");
    run("school", "export", deployment.newSchool().id, folder.toString(), "--overwrite")
        .succeeded();
    assertThat(folder.toFile().list()).containsExactly("roster.csv");
  }

  @Test
  void anAnswerInFlightAtTheCloseIsPaidForAndLeavesNoText() throws Exception {
    var school = deployment.newSchool().notice("trip", "遠足", "弁当");
    StudentClient student = school.student("1-A");
    var called = new CountDownLatch(1);
    var closed = new CountDownLatch(1);
    deployment.model.script(
        call -> {
          called.countDown();
          return Script.start().await(closed).then(Script.quoting(call));
        });
    var answer = CompletableFuture.supplyAsync(() -> student.ask("遠足の持ち物は？"));
    assertThat(called.await(20, TimeUnit.SECONDS)).isTrue();

    assertThat(run("school", "close", school.id).err()).contains("--confirm " + school.id);
    assertThat(run("school", "close", school.id, "--confirm", "yes").status()).isOne();
    CommandRun.typing(
            school.id + "\n",
            deployment.db.env(Login.STAFF),
            deployment.clock,
            "school",
            "close",
            school.id)
        .succeeded();
    closed.countDown();

    assertThat(answer.get().outcome()).isEqualTo("done");
    deployment.model.reset();
    assertThat(school.ledger()).singleElement().asString().startsWith("charged");
    assertThat(deployment.db.sql("SELECT id FROM message WHERE school_id = ?", school.id))
        .isEmpty();
    run("ledger", "check").succeeded();
    assertThat(run("school", "list").succeeded()).doesNotContain(school.id);
    assertThat(student.ask("遠足は？").outcome()).isEqualTo("link_gone");
    assertThat(student.open("/api/notices", null).getResponseCode()).isEqualTo(410);
    assertThat(student.open("/api/help", null).getResponseCode()).isEqualTo(200);
  }

  private static void fill(String school) {
    deployment.db.sql(
        """
        INSERT INTO school_class VALUES ('ID', '2-A', '2');
        INSERT INTO notice (school_id, updated_at, key, title, body, class_name, year_group, first_day,
                            last_day, shown_from, shown_until, pinned, corrects, school_year)
        SELECT 'ID', now(), *, CASE WHEN coalesce(column4, column5) IS NOT NULL THEN date '2026-04-01' END
        FROM (VALUES
          ('trip', '遠足', E'- 弁当\\n- 水筒, "大"', NULL, '1', date '2027-01-20', date '2027-01-22',
           NULL::timestamptz, date '2027-03-01', false, NULL),
          ('later', '遠足の延期', '=雨', NULL, '1', '2027-01-26', '2027-01-26', '2027-01-21', '2027-03-01', false, 'trip'),
          ('flu', '学級閉鎖', '', '1-B', NULL, '2027-01-21', '2027-01-21', NULL, NULL, false, NULL),
          ('pin', '@図書室', '', '1-B', NULL, NULL, NULL, NULL, NULL, true, NULL),
          ('soon', 'あとで', '', NULL, NULL, NULL, NULL, '2027-02-01', NULL, false, NULL)) rows;
        INSERT INTO timetable_day VALUES ('ID', '1-A', 3, E'国語\\n美術', '絵の具', '2026-04-01'),
          ('ID', '1-B', 2, '+数学', '=定規', '2026-04-01'), ('ID', '2-A', 4, '祝日授業', '', '2026-04-01');
        INSERT INTO timetable_change VALUES ('ID', '1-A', '2027-02-10', '集会', '', false, '2026-04-01'),
          ('ID', '1-B', '2027-03-02', '', '', true, '2026-04-01');
        INSERT INTO closure (id, school_id, class_name, year_group, first_day, last_day, reason, created_at)
        VALUES (gen_random_uuid(), 'ID', '1-B', NULL, '2027-01-20', '2027-01-22', '学級閉鎖', now()),
          (gen_random_uuid(), 'ID', NULL, '2', '2027-01-26', '2027-01-26', '-大雪', now());
        INSERT INTO open_day VALUES ('ID', '2027-02-11')
        """
            .replace("ID", school));
  }

  private static StudentClient student(String school, String className) {
    String link = run("link", "create", school, className).succeeded().strip();
    return StudentClient.of(deployment.student().port(), link);
  }

  private static List<String> pages(StudentClient student) throws IOException {
    List<String> pages = new ArrayList<>();
    for (String path : List.of("/api/class", "/api/notices", "/api/notices?q=%E9%81%A0%E8%B6%B3")) {
      try (var body = student.open(path, null).getInputStream()) {
        // An import is news, and another school has other links.
        pages.add(
            new String(body.readAllBytes(), UTF_8)
                .replaceAll("\"(updated|calendar|linkEnds)\":\"[^\"]*\"", ""));
      }
    }
    return pages;
  }

  private static CommandRun run(String... args) {
    return CommandRun.of(deployment.db.env(Login.STAFF), deployment.clock, args);
  }
}
