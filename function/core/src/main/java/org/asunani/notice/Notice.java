package org.asunani.notice;

import java.time.Instant;
import java.time.LocalDate;
import org.asunani.db.Row;
import org.jspecify.annotations.Nullable;

/**
 * Something that a school tells its students.
 *
 * @param className the one class that sees it; with no year group either, the whole school does
 * @param firstDay the day it concerns, or the first of several
 * @param lastDay the last day it concerns; set exactly when {@code firstDay} is
 * @param shownFrom when it appears; at once, if null
 * @param shownUntil the last day it is shown, in the school's time zone
 * @param corrects the key of the notice that this one corrects
 * @param schoolYear the first day of the year whose class or year group it is for. A whole school's
 *     notice has none
 * @param overtaken whether the notice that it corrects has since been changed by its source. That
 *     one then leads, and this stands beneath it as written before the change
 */
public record Notice(
    String key,
    String title,
    String body,
    @Nullable String className,
    @Nullable String yearGroup,
    @Nullable LocalDate firstDay,
    @Nullable LocalDate lastDay,
    @Nullable Instant shownFrom,
    @Nullable LocalDate shownUntil,
    boolean pinned,
    @Nullable String corrects,
    @Nullable LocalDate schoolYear,
    boolean overtaken) {
  public static final int MAX_KEY_CHARS = 200;
  public static final int MAX_TITLE_CHARS = 200;
  public static final int MAX_BODY_CHARS = 20_000;

  /**
   * A condition on a row of the notice table: not withdrawn, and not {@link #hasEnded}. It takes
   * the school's date. A notice that has yet to appear is live, since nothing is checked when it
   * does.
   */
  public static final String LIVE = "withdrawn_at IS NULL AND coalesce(shown_until >= ?, true)";

  /** One that is of no school year, and not overtaken. */
  public Notice(
      String key,
      String title,
      String body,
      @Nullable String className,
      @Nullable String yearGroup,
      @Nullable LocalDate firstDay,
      @Nullable LocalDate lastDay,
      @Nullable Instant shownFrom,
      @Nullable LocalDate shownUntil,
      boolean pinned,
      @Nullable String corrects) {
    this(
        key,
        title,
        body,
        className,
        yearGroup,
        firstDay,
        lastDay,
        shownFrom,
        shownUntil,
        pinned,
        corrects,
        null,
        false);
  }

  public boolean hasAppeared(Instant now) {
    return shownFrom == null || !shownFrom.isAfter(now);
  }

  public boolean hasEnded(LocalDate today) {
    return shownUntil != null && shownUntil.isBefore(today);
  }

  /** Whether all the days that it concerns are over. It may still be shown. */
  public boolean hasPassed(LocalDate today) {
    return lastDay != null && lastDay.isBefore(today);
  }

  public Notice correcting(@Nullable String original) {
    return new Notice(
        key,
        title,
        body,
        className,
        yearGroup,
        firstDay,
        lastDay,
        shownFrom,
        shownUntil,
        pinned,
        original,
        schoolYear,
        overtaken && original != null);
  }

  public Notice inYear(LocalDate year) {
    return new Notice(
        key,
        title,
        body,
        className,
        yearGroup,
        firstDay,
        lastDay,
        shownFrom,
        shownUntil,
        pinned,
        corrects,
        year,
        overtaken);
  }

  /** From a row of the notice table. */
  public static Notice read(Row row) {
    return new Notice(
        row.text("key"),
        row.text("title"),
        row.text("body"),
        row.textOrNull("class_name"),
        row.textOrNull("year_group"),
        row.dateOrNull("first_day"),
        row.dateOrNull("last_day"),
        row.instantOrNull("shown_from"),
        row.dateOrNull("shown_until"),
        row.bool("pinned"),
        row.textOrNull("corrects"),
        row.dateOrNull("school_year"),
        row.textOrNull("overtaken") != null);
  }
}
