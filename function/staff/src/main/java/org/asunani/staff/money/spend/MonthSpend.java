package org.asunani.staff.money.spend;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.tenant.School;
import org.jspecify.annotations.Nullable;

/**
 * A school's month, from the counters by which its questions are admitted and refused.
 *
 * @param estimated the part of {@code spent} whose true cost is unknown
 * @param held the most that the calls in flight can cost
 * @param questions those that used a slot
 * @param renderings the part of {@code spent} that went on translations and search words
 */
public record MonthSpend(
    School school,
    YearMonth month,
    Money monthly,
    Money topUp,
    Money spent,
    Money estimated,
    Money held,
    long questions,
    Money renderings) {

  // A change of limit always writes its month's row. So a past month with no row had the limit of
  // the last row before it. OFFSET 0 lets the index find the month under row-level security.
  private static final String QUERY =
      """
      SELECT school.*, asked.month,
             CASE WHEN asked.month >= present.month THEN gate.monthly_micros
                  ELSE coalesce((SELECT monthly_micros FROM month_spend past
                                 WHERE past.school_id = school.school_id AND past.month <= asked.month
                                 ORDER BY past.month DESC LIMIT 1), 0) END AS monthly,
             coalesce(top_up_micros, 0) AS top_up, coalesce(spent_micros, 0) AS spent,
             coalesce(estimated_micros, 0) AS estimated, coalesce(held_micros, 0) AS held,
             coalesce(questions, 0) AS questions, coalesce(rendering_micros, 0) AS renderings
      FROM school JOIN school_gate gate USING (school_id)
      CROSS JOIN LATERAL (SELECT month_of((?::timestamptz AT TIME ZONE zone)::date) AS month) present
      CROSS JOIN LATERAL (SELECT coalesce(?::date, present.month) AS month OFFSET 0) asked
      LEFT JOIN month_spend spend ON spend.school_id = school.school_id AND spend.month = asked.month
      """;

  /** Every school's; with no month given, each one's own current month. */
  public static List<MonthSpend> ofAll(Tx tx, @Nullable YearMonth month, Instant now) {
    return tx.list(QUERY + "ORDER BY school.school_id", MonthSpend::read, now, firstDay(month));
  }

  public static MonthSpend of(Tx tx, SchoolId school, @Nullable YearMonth month, Instant now) {
    return tx.one(
        QUERY + "WHERE school.school_id = ?", MonthSpend::read, now, firstDay(month), school);
  }

  /** Whether any school has figures for that month or an earlier one. */
  public static boolean anyUpTo(Tx tx, YearMonth month) {
    return tx.find("SELECT FROM month_spend WHERE month <= ? LIMIT 1", row -> true, month.atDay(1))
        .isPresent();
  }

  /** Takes 2027-01, 2027/1 and 2027年1月. */
  public static YearMonth parseMonth(String typed) {
    Matcher month = Pattern.compile("(2\\d{3})[-/年](0?[1-9]|1[0-2])月?").matcher(Typed.plain(typed));
    if (!month.matches()) {
      throw Refusal.invalid("month", "spend.bad_month");
    }
    return YearMonth.of(Integer.parseInt(month.group(1)), Integer.parseInt(month.group(2)));
  }

  public Money limit() {
    return monthly.plus(topUp);
  }

  /** The rest of what was spent. */
  public Money answers() {
    return spent.minusOrZero(renderings);
  }

  public Money left() {
    return limit().minusOrZero(spent.plus(held));
  }

  private static @Nullable LocalDate firstDay(@Nullable YearMonth month) {
    return month == null ? null : month.atDay(1);
  }

  private static MonthSpend read(Row row) {
    return row.with("school", School.read(row)).as(MonthSpend.class);
  }
}
