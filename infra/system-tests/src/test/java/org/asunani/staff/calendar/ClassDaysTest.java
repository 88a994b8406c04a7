package org.asunani.staff.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.testbed.Login;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.CommandRun;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.GridPage;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a teacher saves for 1-A's days, and what its links then show. */
class ClassDaysTest {
  private static final String TOMORROW = "2027-01-20";
  private static TestDeployment deployment;
  private static TestConsole console;

  @TempDir Path folder;
  private TestDeployment.School school;
  private ConsoleUser teacher;

  @BeforeAll
  static void start() {
    deployment = new TestDeployment();
    console = new TestConsole(deployment.db, deployment.clock);
  }

  @AfterAll
  static void stop() {
    console.close();
    deployment.close();
  }

  @BeforeEach
  void moveToANewSchool() {
    deployment.clock.set("2027-01-19T20:00:00+09:00");
    deployment.db.sql("DELETE FROM closure WHERE school_id IS NULL");
    school = deployment.newSchool();
    teacher = console.hire(Role.TEACHER, new SchoolId(school.id));
  }

  @Test
  void onTheFirstOfAprilEachLinkSeesItsOwnYearThoughNobodyHasStartedIt() throws IOException {
    saveFriday("Old maths");
    school.notice("duty", "Duty", "Old duty", "1-A", null).notice("all", "Uniform", "");
    StudentClient old = link("2026-04-01");
    StudentClient next = link("2027-04-01");
    StudentClient yearless = school.student("1-A");
    assertThat(get(yearless, "/api/notices").toString()).contains("Old duty");

    deployment.clock.set("2027-04-01T07:00:00+09:00");
    assertThat(teacher.get(page("timetable?class=1-A")).succeeded()).doesNotContain("Old maths");
    assertThat(tomorrow(next)).isEqualTo("[]");
    saveFriday("New art");

    assertThat(tomorrow(old)).contains("Old maths");
    assertThat(get(old, "/api/notices").toString()).contains("Old duty", "Uniform");
    assertThat(old.ask("What is the duty?").text()).contains("Old duty");
    for (StudentClient student : new StudentClient[] {next, yearless}) {
      assertThat(tomorrow(student)).contains("New art");
      assertThat(get(student, "/api/notices").toString())
          .contains("Uniform")
          .doesNotContain("duty");
      assertThat(student.ask("What is the duty?").text()).doesNotContain("Old duty");
    }
    assertThat(export()).contains("New art").doesNotContain("Old maths");
    assertThat(
            deployment.db.sql(
                "SELECT title FROM texts_to_render(?, 'Asia/Tokyo', '2027-04-01')", school.id))
        .containsExactlyInAnyOrder("New art", "Uniform");
  }

  @Test
  void inMarchWhatIsForAprilsClassIsKeptFromThisYears() throws IOException {
    deployment.clock.set("2027-03-31T07:00:00+09:00");
    day("2027-04-01").send("off", "true").succeeded();
    school
        .notice("next", "Welcome", "", "1-A", "2027-04-01")
        .notice("work", "Homework", "", "1-A", "2027-04-01");
    deployment.db.sql("UPDATE notice SET school_year = '2027-04-01' WHERE key = 'next'");

    assertThat(get(link("2026-04-01"), "/api/class").toString())
        .contains("Homework")
        .doesNotContain("Welcome", "\"noSchool\":true");
    assertThat(get(link("2027-04-01"), "/api/class").toString())
        .contains("Welcome", "\"noSchool\":true")
        .doesNotContain("Homework");
    assertThat(day("2027-04-01").html()).contains("for next school year");
    assertThat(run("closure", "list", school.id, "--class", "1-A").succeeded())
        .doesNotContain("2027-04-01");
    assertThat(export()).contains("2027-04-01");
  }

  @Test
  void aTimetableStaysWithItsLinksWhenTheYearsEndMoves() throws IOException {
    saveFriday("Maths");
    day(TOMORROW).send("lessons", "Trip").succeeded();
    StudentClient student = link("2026-04-01");

    run("school", "set", school.id, "--year-end", "3/20").succeeded();

    assertThat(tomorrow(student)).contains("Trip");
    assertThat(get(student, "/api/notices?key=timetable:2027-01-22").toString()).contains("Maths");
  }

  @Test
  void aTyphoonBeatsAChangeUntilATeacherWhoKnowsOfItSaysOtherwise() throws IOException {
    StudentClient student = school.student("1-A");
    day(TOMORROW).send("lessons", "Trip").succeeded();

    assertThat(close("--all", "Typhoon").err()).contains(school.id + " 1-A is off on " + TOMORROW);
    assertThat(tomorrow(student)).isEqualTo("Typhoon");
    assertThat(student.ask("What are the lessons tomorrow?").text())
        .contains("Typhoon")
        .doesNotContain("Trip");
    assertThat(day(TOMORROW).html()).contains("Typhoon", "School all the same");

    String said = day(TOMORROW).send("lessons", "Museum").header("Set-Cookie");
    assertThat(URLDecoder.decode(said, UTF_8)).contains("students still get the day off");
    assertThat(tomorrow(student)).isEqualTo("Typhoon");

    day(TOMORROW).send("despite", box()).succeeded();
    day(TOMORROW).send("bring", "Lunch").succeeded();
    assertThat(tomorrow(student)).contains("Museum");

    day(TOMORROW).send("despite", "").succeeded();
    assertThat(tomorrow(student)).isEqualTo("Typhoon");
    assertThat(day(TOMORROW).send("despite", "no-id").status()).isBetween(400, 404);
  }

  @Test
  void aTickDoesNotCountForAClosureThatCameAfterTheFormWasOpened() throws IOException {
    StudentClient student = school.student("1-A");
    close(school.id, "Founding day");
    GridPage form = day(TOMORROW);
    String ticked = box();
    close("--all", "Typhoon");

    form.send("lessons", "Trip", "despite", ticked).succeeded();
    assertThat(tomorrow(student)).isEqualTo("Typhoon");
    assertThat(day(TOMORROW).value("despite")).isEmpty();

    day(TOMORROW).send("bring", "Lunch").succeeded();
    run("closure", "remove", "--all", TOMORROW, TOMORROW).succeeded();
    assertThat(tomorrow(student)).contains("Trip");
  }

  @Test
  void anExportKeepsWhatTheTeacherSaidAndAnyOtherFileLeavesTheClosure() throws IOException {
    close(school.id, "=Founding, day");
    day(TOMORROW).send("lessons", "Trip", "despite", box()).succeeded();
    String exported = export();
    assertThat(importing(exported).err()).contains("Days that changed: 0");

    moveToANewSchool();
    StudentClient student = school.student("1-A");
    close(school.id, "=Founding, day");
    String plain = "class,date,lesson\n1-A," + TOMORROW + ",Trip";
    assertThat(
            teacher
                .upload(page("timetable/import"), "timetable", plain.getBytes(UTF_8))
                .succeeded())
        .contains("Students do not see this");
    assertThat(importing(plain).err()).contains("1-A stays off on " + TOMORROW);
    assertThat(tomorrow(student)).isEqualTo("=Founding, day");

    importing(exported);
    assertThat(tomorrow(student)).contains("Trip");

    close("--all", "Typhoon");
    importing(exported);
    assertThat(tomorrow(student)).isEqualTo("Typhoon");
  }

  private StudentClient link(String year) {
    String before = deployment.db.sql("SELECT ARRAY(SELECT id FROM class_link)::text").get(0);
    StudentClient student = school.student("1-A");
    deployment.db.sql(
        "UPDATE class_link SET school_year = ?::date WHERE id <> ALL (?::uuid[])", year, before);
    return student;
  }

  private String page(String name) {
    return "/schools/" + school.id + "/" + name;
  }

  private void saveFriday(String lessons) {
    GridPage.usualWeek(teacher, school.id, "1-A").send("lessons_5", lessons).succeeded();
  }

  private GridPage day(String date) {
    return GridPage.day(teacher, school.id, "1-A", date);
  }

  private String box() {
    return day(TOMORROW).despiteBox();
  }

  private String export() {
    return teacher.get(page("timetable/import/present.csv")).succeeded();
  }

  private CommandRun importing(String csv) throws IOException {
    Path file = Files.writeString(folder.resolve("timetable.csv"), csv);
    CommandRun run = run("timetable", "import", school.id, file.toString());
    run.succeeded();
    return run;
  }

  private static CommandRun close(String whom, String reason) {
    CommandRun run = run("closure", "add", whom, TOMORROW, TOMORROW, "--reason", reason);
    run.succeeded();
    return run;
  }

  private static CommandRun run(String... args) {
    return CommandRun.of(deployment.db.env(Login.STAFF), deployment.clock, args);
  }

  /** The reason for its being a day off, or else its lessons. */
  private static String tomorrow(StudentClient student) throws IOException {
    JsonObject day = get(student, "/api/class").getAsJsonArray("days").get(1).getAsJsonObject();
    return day.has("reason") ? day.get("reason").getAsString() : day.get("lessons").toString();
  }

  private static JsonObject get(StudentClient student, String path) throws IOException {
    try (var body = student.open(path, null).getInputStream()) {
      return JsonParser.parseString(new String(body.readAllBytes(), UTF_8)).getAsJsonObject();
    }
  }
}
