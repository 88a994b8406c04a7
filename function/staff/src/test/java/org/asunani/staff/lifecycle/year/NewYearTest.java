package org.asunani.staff.lifecycle.year;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.notice.Timetable.Day;
import org.asunani.staff.Importing;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.calendar.closure.ClosureOffer;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.lifecycle.retirement.ClassRetirement;
import org.asunani.staff.question.masking.MaskedNames;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.setup.ClassPages;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.PageForm;
import org.junit.jupiter.api.Test;

class NewYearTest extends ClassContentFixture {
  private final String page = ConsolePaths.newYear(north);

  private void start() {
    console.arrange(NewYear.start(north, found -> {}));
  }

  private List<String> ticked(String list) {
    return Pattern.compile("name=\"school\" value=\"([^\"]*)\"\\s+checked")
        .matcher(admin.get(list).succeeded())
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  private String check(List<String> schools) {
    String[] fields =
        schools.stream().flatMap(id -> Stream.of("school", id)).toArray(String[]::new);
    return admin.post(NewYearPages.ALL + "/check", fields).succeeded();
  }

  private Response confirm(String check, List<String> schools) {
    return admin.post(
        NewYearPages.ALL,
        schools.stream()
            .flatMap(id -> Stream.of("school", id, "shown-" + id, field(check, "shown-" + id)))
            .toArray(String[]::new));
  }

  private void takeTheOfferedClosures() {
    console.arrange(ClosureOffer.decide(north, any -> true, /* take= */ true));
  }

  private List<String> closures() {
    return db.sql(
        "SELECT concat_ws(' ', class_name, year_group, last_day) FROM closure ORDER BY 1");
  }

  @Test
  void itPreviewsThenEndsLastYearOnce() {
    giveDays("1-A");
    db.sql("INSERT INTO masked_name VALUES ('north', 'Hanako')");
    importAs(
        "Plan",
        table(
            "a,Duty,1-A,",
            "b,Zoo,1-A,2027-03-31",
            "c,Camp,1年,",
            "d,Welcome,1-A,2027-04-01",
            "e,Uniform,,",
            "f,Lockers,2-A,"));
    db.sql(
        "UPDATE notice SET shown_from = '2027-04-01 00:00+09', school_year = '2027-04-01' WHERE key = 'f'");
    String stale = field(admin.get(page).succeeded(), "began_from");
    importAs("Later", table("g,Homework,2-A,"));
    assertThat(admin.post(page, "began_from", stale).refusal()).isEqualTo("CONFLICT");

    String preview = admin.get(page).succeeded();
    assertThat(preview.split("id=\"standing\"")[0])
        .contains(
            "Start 2027-28",
            "notices: 4",
            "1-A Duty",
            "1-A 2027-03-31 Zoo",
            "Timetables: 1",
            "1-A 2027-03-01 Flu")
        .doesNotContain("Uniform", "04-09", "Hanako");
    assertThat(preview.split("id=\"standing\"")[1])
        .contains("Uniform", "Welcome", "Lockers")
        .doesNotContain("Duty");
    assertThat(standing()).hasSize(7);
    PageForm.in(admin, preview, "began_from").send("early", "true").succeeded();

    assertThat(standing()).containsExactly("1-A Welcome", "2-A Lockers", "Uniform");
    assertThat(days()).containsExactly("1-A change 04-09", "1-A closure 04-09");
    assertThat(db.number("SELECT count(*) FROM masked_name")).isZero();
    assertThat(db.sql("SELECT detail FROM audit_event WHERE action = 'year.started'"))
        .singleElement()
        .asString()
        .startsWith("2027-28");
    assertThat(teacher.get("/schools/north/notices").succeeded()).contains("notices/review");
    assertThat(teacher.get("/schools/north/notices/review").succeeded()).contains("Uniform");

    clock.set("2027-04-03T09:00:00+09:00");
    assertThat(admin.post(page, "began_from", field(preview, "began_from")).body())
        .contains("already been started");
  }

  @Test
  void pressingEnterMonthsAheadEndsNothingOnEitherPage() {
    clock.set("2026-12-31T09:00:00+09:00");
    importAs("Plan", table("a,Duty,1-A,"));
    assertThat(ticked(NewYearPages.ALL + "?tick=ready")).isEmpty();
    assertThat(PageForm.open(admin, NewYearPages.ALL, "school").send().body())
        .contains("Tick at least one");

    String check = check(List.of("north"));
    assertThat(check).contains("1-A Duty");
    for (PageForm form :
        List.of(PageForm.in(admin, check, "early"), PageForm.open(admin, page, "early"))) {
      assertThat(form.send().body()).contains("over 45 days away", "1-A Duty");
    }
    importAs("Later", table("b,Homework,1-A,"));
    Response stale = PageForm.in(admin, check, "early").send("early", "true");
    assertThat(stale.body()).contains("Something has changed", "1-A Homework");
    assertThat(standing()).hasSize(2);

    PageForm.in(admin, stale.body(), "early").send("early", "true").succeeded();
    assertThat(standing()).isEmpty();
  }

  @Test
  void theCheckPagesNameEveryNoticeThatEnds() {
    String[] rows =
        IntStream.range(0, 250).mapToObj(n -> n + ",Duty " + n + ",1-A,").toArray(String[]::new);
    importAs("Plan", table(rows));

    for (String shown :
        List.of(
            check(List.of("north")),
            admin.get(page).succeeded(),
            admin.get(ClassPages.href(north, "1-A")).succeeded())) {
      assertThat(shown.split("1-A Duty ")).hasSize(251);
    }
  }

  @Test
  void tiesDoNotCarryTheEndToWhatStays() {
    importAs(
        "Plan",
        table(
            "rule,Uniform,,",
            "rule-fix,Uniform in 1-A,1-A,",
            "zoo,Zoo,1-A,2027-03-01",
            "zoo-fix,Zoo put off,1-A,2027-04-20",
            "camp,Camp,2-A,2027-05-01",
            "camp-fix,Camp costs more,2-A,"));
    db.sql("UPDATE notice SET corrects = replace(key, '-fix', '') WHERE key LIKE '%-fix'");
    db.sql("UPDATE notice SET school_year = '2027-04-01' WHERE key = 'camp-fix'");

    start();

    assertThat(standing())
        .containsExactly("1-A Zoo put off", "2-A Camp", "2-A Camp costs more", "Uniform");
    assertThat(db.sql("SELECT corrects FROM notice WHERE corrects IS NOT NULL"))
        .containsExactly("camp");
  }

  @Test
  void noUndoBringsLastYearBack() {
    String first =
        table("duty,Duty,1-A,", "gone,Gone,1-A,", "trip,Zoo,1-A,2027-03-01", "u,Uniform,,");
    importAs("Plan", first);
    importAs("Plan", table("duty,Duty,1-A,", "trip,Farm,1-A,2027-05-01", "u,Uniform,,"));
    start();
    assertThat(standing()).containsExactly("1-A Farm", "Uniform");

    Importing.undo(console, north, "Plan");
    assertThat(standing()).containsExactly("Uniform");
  }

  @Test
  void nextYearsFileMayUseLastYearsKeysAndTitles() {
    importAs("Plan", table("duty,Duty,1-A,", "trip,Zoo,1-A,2027-03-01"));
    importAs("Keyless", "title,class,date\nRace,2-A,2027-03-01\nUniform,,\n");
    start();

    for (int twice = 0; twice < 2; twice++) {
      importAs("Plan", table("duty,New duty,1-A,", "trip,Zoo,1-A,2028-03-01"));
      importAs("Keyless", "title,class,date\nRace,2-A,2028-03-01\nUniform,,\n");
      assertThat(standing()).containsExactly("1-A New duty", "1-A Zoo", "2-A Race", "Uniform");
    }
    Importing.undo(console, north, "Plan");
    assertThat(standing()).containsExactly("2-A Race", "Uniform");
  }

  @Test
  void aClassesSubscriptionEndsAndAMixedOneGoesOnWithoutLastYear() {
    feed.publish(RACE);
    subscribe("Class", "1-A");
    feed.publish(RACE, TRIP);
    var early = inFlight("Class");
    feed.answer(200, table("a,Duty,2-A,", "u,Uniform,,"));
    subscribe("Mixed", "");
    feed.answer(200, table("a,Duty,2-A,", "u,New uniform,,", "w,Welcome,1-A,2027-04-08"));
    var mixed = inFlight("Mixed");

    start();

    assertThat(store(early)).isFalse();
    assertThat(store(mixed)).isTrue();
    assertThat(subscriptions()).containsExactly("Mixed");
    assertThat(standing()).containsExactly("1-A Welcome", "New uniform");
  }

  @Test
  void oneFormStartsSixtySchoolsAndPassesOverOneThatWasJustAdded() {
    for (int n = 1; n < 60; n++) {
      console.addSchool("school-" + n);
    }
    clock.set("2027-04-03T09:00:00+09:00");
    console.addSchool("newcomer");
    assertThat(ticked(NewYearPages.ALL)).isEmpty();
    List<String> ticked = ticked(NewYearPages.ALL + "?tick=ready");
    assertThat(ticked).hasSize(60);
    String check = check(ticked);
    assertThat(check).doesNotContain("name=\"early\"");
    start();

    confirm(check, ticked).succeeded();

    assertThat(
            db.sql("SELECT school_id FROM school WHERE started_year IS DISTINCT FROM '2027-04-01'"))
        .containsExactly("newcomer");
    assertThat(db.number("SELECT count(*) FROM audit_event WHERE action = 'year.started'"))
        .isEqualTo(60);
  }

  @Test
  void laterNoticesNeitherEndAClosureThatStayedNorRemakeOneThatEnded() {
    importAs("Plan", table("a,学年末休業 3/25~4/7,1年,2027-03-25", "b,2年A組 学級閉鎖,,2027-02-01"));
    takeTheOfferedClosures();
    assertThat(closures()).containsExactly("1 2027-04-07", "2-A 2027-02-01");

    start();
    importAs("Later", table("u,Uniform,,"));

    assertThat(closures()).containsExactly("1 2027-04-07");
  }

  @Test
  void aRetiredClassesClosureDoesNotPassToTheNextOfItsName() {
    importAs("Plan", table("b,2年A組 学級閉鎖,,2027-02-01"));
    takeTheOfferedClosures();
    assertThat(closures()).hasSize(1);

    console.arrange(ClassRetirement.retire(north, "2-A"));
    console.arrange(Classes.add(north, "2-A"));
    importAs("Later", table("u,Uniform,,"));

    assertThat(closures()).isEmpty();
  }

  @Test
  void aLateStartKeepsWhatWasWrittenInTheNewYear() {
    var maths = new Day("Maths", "", false);
    String blank = Fingerprint.of(Map.of());
    clock.set("2027-03-31T23:59:00+09:00");
    var old = Map.of(DayOfWeek.MONDAY, maths);
    console.arrange(Timetables.setWeek(north, "1-A", old));
    console.arrange(Timetables.setWeek(north, "2-A", old));
    importAs("Old", table("a,Old duty,1-A,"));
    clock.set("2027-04-01T00:00:00+09:00");
    var week = Map.of(DayOfWeek.MONDAY, maths, DayOfWeek.FRIDAY, maths);
    console.arrange(
        Timetables.setWeek(north, "1-A", week).ifStill(blank, it -> Timetables.of(it).week("1-A")));
    console.arrange(MaskedNames.set(north, "Hanako"));
    importAs("New", table("b,New duty,1-A,", "c,Zoo,1-A,2027-03-01"));
    clock.set("2027-04-03T09:00:00+09:00");

    start();

    assertThat(days()).containsExactly("1-A week", "1-A week");
    assertThat(db.sql("SELECT name FROM masked_name")).containsExactly("Hanako");
    assertThat(standing()).containsExactly("1-A New duty");
  }

  @Test
  void anImportGivesTheNewClassAnUnchangedRowUnlessItIsDatedLastYear() {
    String keyed = table("duty,Duty,1-A,", "trip,Zoo,1-A,2027-03-01");
    String keyless = "title,class,date\nLockers,2-A,\n";
    importAs("Plan", keyed);
    importAs("Keyless", keyless);
    start();

    for (int twice = 0; twice < 2; twice++) {
      importAs("Under another name", keyed);
      importAs("Keyless", keyless);
      assertThat(standing()).containsExactly("1-A Duty", "2-A Lockers");
    }

    console.arrange(ClassRetirement.retire(north, "2-A"));
    console.arrange(Classes.add(north, "2-A"));
    importAs("Keyless", keyless);
    assertThat(standing()).containsExactly("1-A Duty", "2-A Lockers");
    Importing.undo(console, north, "Keyless");
    assertThat(standing()).containsExactly("1-A Duty");
  }

  @Test
  void aNewSubscriptionGivesTheNewClassAnUnchangedRow() {
    feed.answer(200, table("a,Duty,1-A,"));
    subscribe("Last year", "");
    start();

    subscribe("This year", "");
    store(inFlight("This year"));

    assertThat(standing()).containsExactly("1-A Duty");
  }
}
