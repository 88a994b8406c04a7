package org.asunani.staff.money.alert;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * Something that finance should know. The database records each one once, with the question that
 * caused it.
 *
 * @param subject the limit in micros, a link's id or a model, by kind
 * @param className the link's class; it can be seen only from inside its school
 */
public record Alert(
    School school,
    Kind kind,
    LocalDate period,
    String subject,
    @Nullable String className,
    Instant raisedAt) {
  private static final String WITH_NAMES =
      """
      SELECT school.*, kind, period, subject, class_name, raised_at
      FROM %s alert JOIN school USING (school_id)
      LEFT JOIN class_link link ON link.school_id = alert.school_id AND link.id::text = subject
      ORDER BY raised_at DESC, kind
      """;

  public enum Kind {
    SPEND_80,
    SPEND_100,
    LINK_DAY,
    OVER_HOLD
  }

  /** Of the schools that the transaction can see. */
  public static List<Alert> latest(Tx tx, int most) {
    return tx.list(
        WITH_NAMES.formatted("(SELECT * FROM alert ORDER BY raised_at DESC LIMIT ?)"),
        Alert::read,
        most);
  }

  /** Those that have yet to reach all of Finance. */
  public static List<Alert> unmailed(Tx tx, SchoolId school, Instant since) {
    return tx.list(
        WITH_NAMES.formatted(
            "(SELECT * FROM alert WHERE school_id = ? AND mailed_at IS NULL AND raised_at > ?)"),
        Alert::read,
        school,
        since);
  }

  /** They are mailed no more. */
  public static void close(Tx tx, List<Alert> alerts, Instant now) {
    tx.batch(
        "UPDATE alert SET mailed_at = ? WHERE (school_id, kind, period, subject) = (?, ?, ?, ?)",
        alerts,
        alert -> new Object[] {now, alert.school.id(), alert.kind, alert.period, alert.subject});
  }

  /** Returns how many were still open. */
  public static int closeUntil(Tx tx, SchoolId school, Instant raisedAt, Instant now) {
    return tx.update(
        "UPDATE alert SET mailed_at = ? WHERE school_id = ? AND mailed_at IS NULL AND raised_at <= ?",
        now,
        school,
        raisedAt);
  }

  public String key() {
    return kind + "/" + period + "/" + subject;
  }

  public String in(Words words) {
    return switch (kind) {
      case SPEND_80 -> spend(words, "alert.spend_80");
      case SPEND_100 -> spend(words, "alert.spend_100");
      case LINK_DAY ->
          className == null
              ? words.of("alert.link_day", words.day(period))
              : words.of("alert.class_link_day", words.day(period), className);
      case OVER_HOLD -> words.of("alert.over_hold", words.day(period), subject);
    };
  }

  private String spend(Words words, String key) {
    return words.of(
        key, words.month(YearMonth.from(period)), words.money(new Money(Long.parseLong(subject))));
  }

  private static Alert read(Row row) {
    return row.with("school", School.read(row)).as(Alert.class);
  }
}
