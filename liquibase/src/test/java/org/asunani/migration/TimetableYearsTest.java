package org.asunani.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.ZoneId;
import org.asunani.school.SchoolYear;
import org.asunani.testbed.Login;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TimetableYearsTest {
  @AutoClose final TestDatabase db = TestDatabase.empty();

  @Test
  void timetablesGetTheirYearsAndAChangeStillBeatsTheClosuresThatItBeat() {
    Migrator.migrate(db.env(Login.OWNER), "migration/format-2.yaml", Duration.ofMinutes(1));
    db.sql(
        """
        INSERT INTO school (school_id, name, zone, country, plan, created_at, started_year)
        VALUES ('north', 'North', 'Asia/Tokyo', 'JP', 'standard', now(), NULL),
               ('early', 'Early', 'Asia/Tokyo', 'JP', 'standard', now(), '2090-04-01');
        INSERT INTO school_class VALUES ('north', '1-A', '1'), ('north', '2-A', '2'), ('early', '1-A', '1');
        INSERT INTO timetable_day VALUES
          ('north', '1-A', 1, 'a', '', '2026-03-31 23:59+09'), ('north', '1-A', 2, 'b', '', '2026-04-01 00:00+09'),
          ('north', '2-A', 1, 'c', '', NULL), ('early', '1-A', 1, 'd', '', '2090-03-26');
        INSERT INTO timetable_change VALUES
          ('north', '1-A', '2027-03-31', 'a', '', false), ('north', '2-A', '2027-03-31', 'b', '', false),
          ('north', '1-A', '2027-04-01', 'c', '', false), ('early', '1-A', '2090-03-27', 'd', '', false);
        INSERT INTO closure (id, school_id, class_name, year_group, first_day, last_day, reason, created_at)
        SELECT gen_random_uuid(), column1, column2, column3, '2027-03-30', '2027-03-31', column4, now()
        FROM (VALUES (NULL, NULL, NULL, 'board'), ('north', NULL, '1', 'year'),
                     ('north', '2-A', NULL, 'class'), ('early', NULL, NULL, 'elsewhere')) closures
        """);

    Migrator.migrate(db.env(Login.OWNER));

    LocalDate today = LocalDate.now(ZoneId.of("Asia/Tokyo"));
    LocalDate inForce = SchoolYear.containing(today, MonthDay.of(3, 31)).firstDay();
    assertThat(db.sql("SELECT school_year FROM timetable_day ORDER BY lessons"))
        .containsExactly("2025-04-01", "2026-04-01", inForce.toString(), "2090-04-01");
    assertThat(
            db.sql(
                """
                SELECT school_year, ARRAY(SELECT reason FROM closure WHERE id = ANY (despite_closures) ORDER BY 1)
                FROM timetable_change ORDER BY lessons
                """))
        .containsExactly(
            "2026-04-01|{board,year}",
            "2026-04-01|{board,class}",
            "2027-04-01|{}",
            "2090-04-01|{}");
    assertThat(
            db.sql(
                "SELECT '00000000-0000-0000-0000-000000000000' = ANY (despite_closures) FROM timetable_change"))
        .as("made despite any holiday")
        .containsExactly("t", "t", "t", "t");
    // As the release before writes them. With no year, no link would ever see these.
    assertThatThrownBy(
            () -> db.sql("INSERT INTO timetable_day VALUES ('north', '1-A', 3, 'e', '')"))
        .hasStackTraceContaining("school_year");
    assertThatThrownBy(
            () ->
                db.sql(
                    "INSERT INTO timetable_change VALUES ('north', '1-A', '2027-02-01', 'e', '', false)"))
        .hasStackTraceContaining("school_year");
  }
}
