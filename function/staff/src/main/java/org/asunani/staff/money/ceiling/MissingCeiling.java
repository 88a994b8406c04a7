package org.asunani.staff.money.ceiling;

import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import org.asunani.db.Tx;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.mail.News;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;

/**
 * A ceiling ends soon, or has just ended, and none follows it.
 *
 * @param from the first month that has none
 */
public record MissingCeiling(YearMonth from, boolean begun) {
  private static final int MONTHS_BEFORE = 2;

  /** By then the board has chosen to do without. */
  private static final int MONTHS_AFTER = 3;

  public static Optional<MissingCeiling> find(Tx tx, Instant now) {
    List<FiscalYear> years = Ceiling.all(tx).stream().map(Ceiling::year).toList();
    if (years.isEmpty()) {
      return Optional.empty();
    }
    YearMonth present = School.commonMonth(tx, now);
    return years.stream()
        .map(year -> year.next().first())
        .filter(from -> years.stream().noneMatch(year -> year.contains(from)))
        .filter(from -> !present.isBefore(from.minusMonths(MONTHS_BEFORE)))
        .filter(from -> present.isBefore(from.plusMonths(MONTHS_AFTER)))
        .map(from -> new MissingCeiling(from, !present.isBefore(from)))
        .findFirst();
  }

  public Message message() {
    return Message.of(begun ? "ceiling.missing_now" : "ceiling.missing_next", from);
  }

  /** Mailed once ahead, and once more when the year has begun. */
  public News news() {
    return News.once(
        "ceiling/" + from + "/" + begun,
        "ceiling.missing_subject",
        ConsolePaths.CEILING,
        words -> List.of(words.of(message())));
  }
}
