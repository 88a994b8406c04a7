package org.asunani.notice;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.asunani.db.Row;
import org.jspecify.annotations.Nullable;

/**
 * Something that a school tells its students.
 *
 * @param shownFrom when it appears; at once, if null
 * @param corrects the key of the notice that this one corrects
 * @param overtaken whether the notice that it corrects has since been changed by its source. That
 *     one then leads, and this stands beneath it as written before the change
 */
public record Notice(
    String key,
    NoticeContent content,
    @Nullable Instant shownFrom,
    boolean pinned,
    @Nullable String corrects,
    boolean overtaken,
    List<Attachment> attachments) {
  public static final int MAX_KEY_CHARS = 200;
  public static final int MAX_TITLE_CHARS = 200;
  public static final int MAX_BODY_CHARS = 20_000;

  /**
   * A condition on a row of the notice table: not withdrawn, and not {@link #hasEnded}. It takes
   * the school's date. A notice that has yet to appear is live, since nothing is checked when it
   * does.
   */
  public static final String LIVE = "withdrawn_at IS NULL AND coalesce(shown_until >= ?, true)";

  /** With no attachments. */
  public Notice(
      String key,
      NoticeContent content,
      @Nullable Instant shownFrom,
      boolean pinned,
      @Nullable String corrects,
      boolean overtaken) {
    this(key, content, shownFrom, pinned, corrects, overtaken, List.of());
  }

  public String title() {
    return content.title();
  }

  public String body() {
    return content.body();
  }

  public @Nullable String className() {
    return content.className();
  }

  public @Nullable String yearGroup() {
    return content.yearGroup();
  }

  public @Nullable LocalDate firstDay() {
    return content.firstDay();
  }

  public @Nullable LocalDate lastDay() {
    return content.lastDay();
  }

  public @Nullable LocalDate due() {
    return content.due();
  }

  public @Nullable LocalDate shownUntil() {
    return content.shownUntil();
  }

  public @Nullable LocalDate schoolYear() {
    return content.schoolYear();
  }

  public boolean hasAppeared(Instant now) {
    return shownFrom == null || !shownFrom.isAfter(now);
  }

  public boolean hasEnded(LocalDate today) {
    return shownUntil() != null && shownUntil().isBefore(today);
  }

  /** Whether its days and its due day are over. It may still be shown. */
  public boolean hasPassed(LocalDate today) {
    LocalDate last = content.finalDay();
    return last != null && last.isBefore(today);
  }

  public Notice correcting(@Nullable String original) {
    return new Notice(
        key, content, shownFrom, pinned, original, overtaken && original != null, attachments);
  }

  public Notice with(NoticeContent other) {
    return new Notice(key, other, shownFrom, pinned, corrects, overtaken, attachments);
  }

  /** From a row of the notice table. */
  public static Notice read(Row row) {
    return new Notice(
        row.text("key"),
        NoticeContent.read(row),
        row.instantOrNull("shown_from"),
        row.bool("pinned"),
        row.textOrNull("corrects"),
        row.textOrNull("overtaken") != null,
        Attachment.listedIn(row));
  }
}
