package org.asunani.staff.use;

import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.staff.Asking;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.Importing;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.lifecycle.leaving.Closing;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.setup.ClassRenaming;
import org.asunani.testing.ConsoleUser;
import org.junit.jupiter.api.Test;

class UsePagesTest extends ConsoleFixture {
  private final Asking north = school("north");
  private final Asking south = school("south");
  private final ConsoleUser finance = console.hire(Role.FINANCE, null);

  @Test
  void aYearsCountsOutliveARenameAndAClosing() {
    north.spendByHundreds(300);
    north.render(30);
    south.spend(10);
    clock.set("2027-02-01T00:10:00+09:00");
    north.spend(70);
    db.sql(
        "SELECT count_refusals('north', ?, 'busy', ?::timestamptz, 2)",
        north.link,
        clock.instant().toString());
    open(north, 9);
    open(south, 4);
    console.arrange(ClassRenaming.rename(north.school, "1-A", "1-Z"));
    console.arrange(Closing.of(south.school, "south"));
    open(south, 100);

    assertThat(page(""))
        .contains(
            "Total 13 5 0 0 0 2 ¥410 ¥82",
            "School north 9 4 0 0 0 2 ¥400 ¥100",
            "south (closed) 4 1 0 0 0 0 ¥10 ¥10",
            "Busy 2",
            "It is a lower bound");
    assertThat(finance.get("/use/months.csv").succeeded().lines().skip(1))
        .containsExactly(
            "2027-01,north,School north,JPY,330,110,3,0,0,0,0,0,0,0,0,0,0,0,0",
            "2027-02,north,School north,JPY,70,70,1,0,0,0,0,0,0,0,0,0,2,0,9",
            "2027-01,south,south,JPY,10,10,1,0,0,0,0,0,0,0,0,0,0,0,0",
            "2027-02,south,south,JPY,0,,0,0,0,0,0,0,0,0,0,0,0,0,4");
    assertThat(finance.get("/use/schools/north/days.csv").succeeded().lines().skip(1))
        .containsExactly(
            "2027-01-19,1-Z,3,0,0,0,0,0,0,0,0,0,0,0", "2027-02-01,1-Z,1,0,0,0,0,0,0,0,0,0,2,9");

    clock.set("2027-04-01T09:00:00+09:00");
    assertThat(page("")).contains("Total 0 0 0 0 0").doesNotContain("south");
    assertThat(page("?year=2026")).contains("Total 13 5 ").doesNotContain("Silent classes");
    assertThat(finance.get("/use?year=soon").status()).isEqualTo(400);
  }

  @Test
  void silenceAndStalenessAreMeasuredInSchoolDays() {
    north.spend(1);
    south.spend(1);
    Importing.csv(console, north.school, "plan", "key,title\na,Secret race");
    db.sql(
        """
        INSERT INTO closure (id, school_id, first_day, last_day, reason, created_at)
        VALUES (gen_random_uuid(), 'south', '2027-01-25', '2027-02-28', 'Break', now())
        """);

    clock.set("2027-02-02T12:00:00+09:00");
    assertThat(page("")).contains("No class has gone 10", "No school has gone 20");
    clock.set("2027-02-03T12:00:00+09:00");
    assertThat(page("")).contains("School north 1 of 1: 1-A").doesNotContain("south 1 of 1");

    // 11 February is a holiday.
    clock.set("2027-02-17T12:00:00+09:00");
    north.spend(1);
    assertThat(page("")).contains("No class has gone 10", "No school has gone 20");
    clock.set("2027-02-18T12:00:00+09:00");
    assertThat(page(""))
        .containsPattern("Last change School north [^S]*19[^S]* By school")
        .doesNotContain("Secret");
  }

  @Test
  void aClassThatOnlyReadsIsNotSilentAndASchoolWithNoModelCanBe() {
    db.sql("UPDATE school SET uses_model = false WHERE school_id = 'south'");
    north.spend(1);
    clock.set("2027-02-03T12:00:00+09:00");
    assertThat(page("")).contains("School north 1 of 1", "School south 1 of 1");
    open(north, 1);
    assertThat(page("")).contains("School south 1 of 1").doesNotContain("north 1 of 1");
    open(south, 1);
    assertThat(page("")).contains("No class has gone 10");
  }

  @Test
  void silenceIsMeasuredFromTheUpgradeThatBeganToCountLoads() {
    north.spend(1);
    db.sql("UPDATE deployment SET loads_counted_from = '2027-03-01T12:00+09'");
    clock.set("2027-03-15T12:00:00+09:00");
    assertThat(page("")).contains("No class has gone 10", "Visits have been counted since");
    clock.set("2027-03-16T12:00:00+09:00");
    assertThat(page("")).contains("School north 1 of 1", "School south 1 of 1");
  }

  @Test
  void teachersSeeTheirClassesLastSevenDays() {
    ConsoleUser teacher = console.hire(Role.TEACHER, north.school);
    console.arrange(Classes.add(north.school, "1-B"));
    open(north, 1200);
    open(south, 5);
    clock.set("2027-01-25T23:59:00+09:00");
    open(north, 1);
    assertThat(text(teacher.get("/schools/north/links").succeeded()))
        .contains("1-A The class's page was opened at least 1,201 times", "1-B No visit");
    clock.set("2027-01-26T00:00:00+09:00");
    assertThat(text(teacher.get("/schools/north/week?class=1-A").succeeded()))
        .contains("opened at least once in the last 7 days");
  }

  private void open(Asking at, int times) {
    db.sql(
        "SELECT count_loads(?, ?, ?::timestamptz, ?)",
        at.school.value(),
        at.link,
        clock.instant().toString(),
        times);
  }

  private String page(String query) {
    return text(finance.get("/use" + query).succeeded());
  }
}
