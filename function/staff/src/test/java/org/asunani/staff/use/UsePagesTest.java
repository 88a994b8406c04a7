package org.asunani.staff.use;

import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.staff.Asking;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.Importing;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.lifecycle.leaving.Closing;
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
    console.arrange(ClassRenaming.rename(north.school, "1-A", "1-Z"));
    console.arrange(Closing.of(south.school, "south"));

    assertThat(page(""))
        .contains(
            "Total 5 0 0 0 2 ¥410 ¥82",
            "School north 4 0 0 0 2 ¥400 ¥100",
            "south (closed) 1 0 0 0 0 ¥10 ¥10",
            "Busy 2");
    assertThat(finance.get("/use/months.csv").succeeded().lines().skip(1))
        .containsExactly(
            "2027-01,north,School north,JPY,330,110,3,0,0,0,0,0,0,0,0,0,0,0",
            "2027-02,north,School north,JPY,70,70,1,0,0,0,0,0,0,0,0,0,2,0",
            "2027-01,south,south,JPY,10,10,1,0,0,0,0,0,0,0,0,0,0,0");
    assertThat(finance.get("/use/schools/north/days.csv").succeeded().lines().skip(1))
        .containsExactly(
            "2027-01-19,1-Z,3,0,0,0,0,0,0,0,0,0,0", "2027-02-01,1-Z,1,0,0,0,0,0,0,0,0,0,2");

    clock.set("2027-04-01T09:00:00+09:00");
    assertThat(page("")).contains("Total 0 0 0 0 0").doesNotContain("south");
    assertThat(page("?year=2026")).contains("Total 5 ").doesNotContain("Silent classes");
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

  private String page(String query) {
    return text(finance.get("/use" + query).succeeded());
  }
}
