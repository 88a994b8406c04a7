package org.asunani.staff.teaching.notice;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.write.Change;
import org.jspecify.annotations.Nullable;

/**
 * Ties a correction to its original. From then on, a trigger in 220-notice-ties.sql makes them
 * stand and end together.
 */
final class Ties {
  private Ties() {}

  /** These keys, and those of all that they correct or are corrected by, at any remove. */
  static List<String> family(Tx tx, SchoolId school, List<String> keys) {
    return tx.list(
        """
        WITH RECURSIVE tie AS (
          SELECT key, corrects FROM notice WHERE school_id = ? AND corrects IS NOT NULL),
        family (key) AS (
          SELECT unnest(?::text[])
          UNION SELECT other FROM family JOIN (
            SELECT key, corrects AS other FROM tie UNION ALL SELECT corrects, key FROM tie) step
          USING (key))
        SELECT key FROM family
        """,
        row -> row.text("key"),
        school,
        keys.toArray(String[]::new));
  }

  /** The notice as it must be stored. A new tie may also lengthen its original's time. */
  static Notice tie(Change change, Notice notice) {
    String key = notice.corrects();
    if (key == null) {
      return notice;
    }
    Tx tx = change.tx();
    SchoolId school = change.school().id();
    StoredNotice stored =
        StoredNotice.find(tx, school, key)
            .orElseThrow(() -> Refusal.invalid("corrects", "notice.unknown"));
    Notice original = stored.notice();
    Instant from = latest(notice.shownFrom(), original.shownFrom());
    boolean tiedAlready =
        StoredNotice.find(tx, school, notice.key())
            .filter(before -> key.equals(before.notice().corrects()))
            .isPresent();
    if (tiedAlready) {
      return shown(notice, from, notice.shownUntil());
    }
    if (ancestry(tx, school, key).contains(notice.key())) {
      throw Refusal.invalid("corrects", "notice.corrects_itself");
    }
    LocalDate until = sharedLastDay(notice, original);
    Notice tied = shown(notice, from, until);
    if (stored.withdrawn() || tied.hasEnded(change.school().today(change.now()))) {
      throw Refusal.invalid("corrects", "notice.original_gone");
    }
    tx.update(
        """
        UPDATE notice SET shown_until = ?, revision = revision + 1
        WHERE school_id = ? AND key = ? AND shown_until IS DISTINCT FROM ?::date
        """,
        until,
        school,
        key,
        until);
    return tied;
  }

  /** Writing a correction never cuts its original short. */
  private static @Nullable LocalDate sharedLastDay(Notice correction, Notice original) {
    LocalDate own = correction.shownUntil();
    LocalDate theirs = original.shownUntil();
    if (own == null) {
      // An event that was put off must still be shown on its new day.
      return theirs == null ? null : latest(theirs, correction.lastDay());
    }
    if (theirs == null || own.isBefore(theirs)) {
      throw Refusal.invalid("until", "notice.correction_ends_first");
    }
    return own;
  }

  private static List<String> ancestry(Tx tx, SchoolId school, String key) {
    return tx.list(
        """
        WITH RECURSIVE chain AS (
          SELECT ?::text AS key
          UNION SELECT corrects FROM notice JOIN chain USING (key)
          WHERE school_id = ? AND corrects IS NOT NULL)
        SELECT key FROM chain
        """,
        row -> row.text("key"),
        key,
        school);
  }

  private static <T extends Comparable<? super T>> @Nullable T latest(
      @Nullable T one, @Nullable T other) {
    return Stream.of(one, other)
        .filter(Objects::nonNull)
        .max(Comparator.naturalOrder())
        .orElse(null);
  }

  private static Notice shown(Notice notice, @Nullable Instant from, @Nullable LocalDate until) {
    return new Notice(
        notice.key(),
        notice.title(),
        notice.body(),
        notice.className(),
        notice.yearGroup(),
        notice.firstDay(),
        notice.lastDay(),
        from,
        until,
        notice.pinned(),
        notice.corrects());
  }
}
