package org.asunani.notice;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.asunani.db.Row;
import org.jspecify.annotations.Nullable;

/**
 * What a notice says, to whom and about which days: the part that a source can give. A pin, for
 * one, is set only in the console.
 *
 * <p>It is stored as JSON under its components' names, so those must stay.
 *
 * @param className the one class that sees it; with no year group either, the whole school does
 * @param firstDay the day it concerns, or the first of several
 * @param lastDay the last day it concerns; set exactly when {@code firstDay} is
 * @param due the day by which something is handed in, signed or paid
 * @param shownUntil the last day it is shown, in the school's time zone
 * @param schoolYear for a class or year group: a day of the year that it is for. A stored notice
 *     has that year's first day. A source's row may have none, and then its own day tells
 */
public record NoticeContent(
    String title,
    String body,
    @Nullable String className,
    @Nullable String yearGroup,
    @Nullable LocalDate firstDay,
    @Nullable LocalDate lastDay,
    @Nullable LocalDate due,
    @Nullable LocalDate shownUntil,
    @Nullable LocalDate schoolYear) {

  /** For the whole school, and about no day. */
  public static NoticeContent of(String title, String body) {
    return new NoticeContent(title, body, null, null, null, null, null, null, null);
  }

  /** From a row of the notice table. */
  public static NoticeContent read(Row row) {
    return new NoticeContent(
        row.text("title"),
        row.text("body"),
        row.textOrNull("class_name"),
        row.textOrNull("year_group"),
        row.dateOrNull("first_day"),
        row.dateOrNull("last_day"),
        row.dateOrNull("due"),
        row.dateOrNull("shown_until"),
        row.dateOrNull("school_year"));
  }

  /** A notice with nothing but this content. */
  public Notice notice(String key) {
    return new Notice(key, this, null, false, null, false);
  }

  public NoticeContent withText(String heading, String text) {
    return new NoticeContent(
        heading, text, className, yearGroup, firstDay, lastDay, due, shownUntil, schoolYear);
  }

  public NoticeContent on(@Nullable LocalDate first, @Nullable LocalDate last) {
    return new NoticeContent(
        title, body, className, yearGroup, first, last, due, shownUntil, schoolYear);
  }

  public NoticeContent dueOn(@Nullable LocalDate day) {
    return new NoticeContent(
        title, body, className, yearGroup, firstDay, lastDay, day, shownUntil, schoolYear);
  }

  public NoticeContent until(@Nullable LocalDate day) {
    return new NoticeContent(
        title, body, className, yearGroup, firstDay, lastDay, due, day, schoolYear);
  }

  public NoticeContent withAudience(
      @Nullable String oneClass, @Nullable String group, @Nullable LocalDate year) {
    return new NoticeContent(
        title, body, oneClass, group, firstDay, lastDay, due, shownUntil, year);
  }

  /** What is for the whole school is of no year. */
  public NoticeContent inYear(@Nullable LocalDate year) {
    return withAudience(className, yearGroup, className == null && yearGroup == null ? null : year);
  }

  /** The other's text and days, for the same students and as long as this. */
  public NoticeContent withTextAndDaysOf(NoticeContent other) {
    return withText(other.title, other.body)
        .on(other.firstDay, other.lastDay)
        .dueOn(other.due)
        .inYear(schoolYear);
  }

  /** Whether the two have the same text and days. */
  public boolean hasSameTextAndDays(NoticeContent other) {
    return equals(withTextAndDaysOf(other));
  }

  public String text() {
    return title + "\n" + body;
  }

  /** The day under which it is listed: its first or, if it has none, its due day. */
  public @Nullable LocalDate day() {
    return firstDay != null ? firstDay : due;
  }

  /** The later of its last day and its due day. */
  public @Nullable LocalDate finalDay() {
    return due == null || (lastDay != null && lastDay.isAfter(due)) ? lastDay : due;
  }

  /** Whether students would lose it before its due day. */
  public boolean endsBeforeDue() {
    return due != null && shownUntil != null && shownUntil.isBefore(due);
  }

  /** Whether its days, or the time for which it is shown, are over. */
  public boolean isOver(LocalDate today) {
    return Stream.of(finalDay(), shownUntil).anyMatch(day -> day != null && day.isBefore(today));
  }

  /** What is kept of an erased notice: no text, but its {@link #day} and its audience. */
  public NoticeContent tombstone() {
    String hash = Hashing.sha256().hashString(title, UTF_8).toString();
    return of(hash, "")
        .on(firstDay, null)
        .dueOn(firstDay == null ? due : null)
        .withAudience(className, yearGroup, schoolYear);
  }
}
