package org.asunani.student.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.asunani.db.Database;
import org.asunani.db.Lease;
import org.asunani.db.PoolSettings;
import org.asunani.db.Row;
import org.asunani.migration.Migrator;
import org.asunani.money.Money;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.testbed.Login;
import org.asunani.testing.TestDatabase;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RowTest {
  private static final Duration LONG = Duration.ofSeconds(30);

  @AutoClose static final TestDatabase DB = TestDatabase.migratedBy(Migrator::migrate);

  @AutoClose
  static final Database DATABASE =
      Database.open(PoolSettings.from(DB.env(Login.STUDENT), "test", 1, LONG, LONG));

  private record Values(
      SchoolId schoolId, Money spent, DayOfWeek weekday, int count, List<String> tags) {}

  private record Times(LocalDate firstDay, YearMonth month, Instant askedAt, ZoneId zone) {}

  private record Nested(boolean live, SchoolClass asker, @Nullable Money cap) {}

  @Test
  void eachComponentTakesTheColumnOfItsNameInAnyOrder() {
    assertThat(
            select(
                Values.class,
                "ARRAY['a'] AS tags, 'east' AS school_id, 5 AS spent, 'friday' AS weekday,"
                    + " 2::bigint AS count, 0 AS unused"))
        .isEqualTo(
            new Values(new SchoolId("east"), new Money(5), DayOfWeek.FRIDAY, 2, List.of("a")));
    assertThat(
            select(
                Times.class,
                "date '2026-04-08' AS first_day, date '2026-05-01' AS month,"
                    + " to_timestamp(0) AS asked_at, 'Asia/Tokyo' AS zone"))
        .isEqualTo(
            new Times(
                LocalDate.of(2026, 4, 8),
                YearMonth.of(2026, 5),
                Instant.EPOCH,
                ZoneId.of("Asia/Tokyo")));
  }

  @Test
  void aRecordWithinARecordIsFilledFromTheSameRow() {
    assertThat(select(Nested.class, "true AS live, '1-A' AS name, NULL AS year_group, NULL AS cap"))
        .isEqualTo(new Nested(true, new SchoolClass("1-A", null), null));
  }

  @Test
  void aNullThatTheRecordDoesNotAllowNamesItsColumn() {
    assertThatThrownBy(() -> select(SchoolClass.class, "NULL AS name, '1' AS year_group"))
        .hasMessage("name is NULL");
  }

  @Test
  void aGivenValueTakesThePlaceOfItsColumn() {
    try (Lease lease = DATABASE.borrow()) {
      SchoolClass read =
          lease.inTransaction(
              tx ->
                  tx.one(
                      "SELECT '1' AS year_group",
                      row ->
                          row.with("name", "1-A").with("year_group", null).as(SchoolClass.class)));
      assertThat(read).isEqualTo(new SchoolClass("1-A", null));
    }
  }

  @Test
  void aMapKeepsTheOrderOfItsRows() {
    try (Lease lease = DATABASE.borrow()) {
      Map<String, Integer> read =
          lease.inTransaction(
              tx ->
                  tx.map(
                      "VALUES ('b', 1), ('a', ?)",
                      row -> row.text("column1"),
                      row -> row.integer("column2"),
                      2));
      assertThat(read).containsExactly(Map.entry("b", 1), Map.entry("a", 2));
    }
  }

  @Test
  void aMissingColumnIsNamed() {
    assertThatThrownBy(() -> select(SchoolClass.class, "'1-A' AS name"))
        .hasStackTraceContaining("year_group");
  }

  private static <R extends Record> R select(Class<R> type, String columns) {
    try (Lease lease = DATABASE.borrow()) {
      return lease.inTransaction(tx -> tx.one("SELECT " + columns, Row.into(type)));
    }
  }
}
