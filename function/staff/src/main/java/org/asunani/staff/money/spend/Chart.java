package org.asunani.staff.money.spend;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.staff.base.tenant.School;

/**
 * A school's month as a running total against its limit. Positions are percentages of the drawing,
 * so that it fits any screen without scaling its text.
 */
public record Chart(Outlook outlook, List<Day> days) {
  private static final double BASELINE = 90;
  private static final double HEADROOM = 10;

  /** One day, and the month's total at its end. */
  public record Day(LocalDate date, Money spent, long questions, Money total) {}

  /** Every day of the month so far, the quiet ones too. */
  static Chart of(Tx tx, Outlook outlook, Instant now) {
    School school = outlook.spend().school();
    YearMonth month = outlook.spend().month();
    return new Chart(
        outlook,
        tx.list(
            """
            SELECT ?::date + n AS date, coalesce(spent_micros, 0) AS spent, coalesce(questions, 0) AS questions,
                   coalesce(sum(spent_micros) OVER (ORDER BY n), 0) AS total
            FROM generate_series(0, least(?::date, ?::date) - ?::date) n
            LEFT JOIN day_spend ON school_id = ? AND day = ?::date + n ORDER BY n
            """,
            Row.into(Day.class),
            month.atDay(1),
            month.atEndOfMonth(),
            school.today(now),
            month.atDay(1),
            school.id(),
            month.atDay(1)));
  }

  public int length() {
    return outlook.spend().month().lengthOfMonth();
  }

  /** From the left, in days. */
  public String x(double dayCount) {
    return percent(100 * dayCount / length());
  }

  public String y(Money amount) {
    return percent(BASELINE - span(amount));
  }

  public String height(Money amount) {
    return percent(span(amount));
  }

  private double span(Money amount) {
    long top = Math.max(1, Math.max(outlook.spend().limit().micros(), outlook.forecast().micros()));
    return (BASELINE - HEADROOM) * amount.micros() / top;
  }

  private static String percent(double value) {
    return String.format(Locale.ROOT, "%.2f%%", value);
  }
}
