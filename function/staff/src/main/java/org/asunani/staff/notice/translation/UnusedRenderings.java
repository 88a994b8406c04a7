package org.asunani.staff.notice.translation;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;

/** Renderings outlive their text for a while, so that bringing it back costs nothing. */
public record UnusedRenderings(Tx tx, SchoolId school) {
  /** As long as a source's replaced versions are kept. */
  public static final Duration KEPT = Duration.ofDays(90);

  private static final String OF_TEXTS = " WHERE school_id = ? AND text_hash = ANY (?)";

  /** Returns how many texts it dealt with. */
  public int sweep(Instant now) {
    // Looks first, so that a school with nothing to do is not locked.
    if (due(now).isEmpty()) {
      return 0;
    }
    School.lock(tx, school);
    Set<String> due = due(now);
    Set<String> unused = unused(due);
    tx.update(
        "UPDATE rendering SET unused_since = CASE WHEN (text_hash = ANY (?)) THEN coalesce(unused_since, ?) END"
            + OF_TEXTS,
        array(unused),
        now,
        school,
        array(due));
    forgetWork(unused);
    delete(
        hashes(
            "SELECT text_hash FROM rendering WHERE school_id = ? AND unused_since <= ?",
            school,
            now.minus(KEPT)));
    return due.size();
  }

  /**
   * Deletes at once all that was made for these texts, unless another notice says the same. The
   * caller holds the school's lock, and has deleted their notices.
   */
  public void erase(Set<String> texts) {
    Set<String> gone = unused(texts);
    forgetWork(gone);
    tx.update("DELETE FROM rendering" + OF_TEXTS, school, array(gone));
  }

  /** Nothing says which notice an old rendering was for, so an erased one's drafts need this. */
  public void deleteAllNow() {
    Set<String> gone =
        unused(
            hashes(
                "SELECT text_hash FROM rendering WHERE school_id = ?"
                    + " UNION SELECT text_hash FROM rendering_part WHERE school_id = ?",
                school,
                school));
    forgetWork(gone);
    delete(gone);
  }

  /** The texts that have gone, come back or been gone long enough, since the last sweep. */
  private Set<String> due(Instant now) {
    return hashes(
        """
        WITH live AS MATERIALIZED (SELECT text_hash FROM school_texts(?))
        SELECT text_hash FROM rendering WHERE school_id = ? AND (
          (text_hash IN (TABLE live)) = (unused_since IS NOT NULL)
          OR (unused_since <= ? AND (NOT hidden OR title || body <> '')))
        UNION
        SELECT text_hash FROM rendering_try WHERE school_id = ? AND text_hash NOT IN (TABLE live)
        UNION
        SELECT text_hash FROM rendering_part WHERE school_id = ? AND text_hash NOT IN (TABLE live)
        """,
        school,
        school,
        now.minus(KEPT),
        school,
        school);
  }

  private Set<String> unused(Set<String> texts) {
    return hashes(
        "SELECT unnest(?::text[]) AS text_hash EXCEPT SELECT text_hash FROM school_texts(?)",
        array(texts),
        school);
  }

  /** A hidden one leaves an empty row, so that it is not made again if its text comes back. */
  private void delete(Set<String> texts) {
    tx.update("DELETE FROM rendering" + OF_TEXTS + " AND NOT hidden", school, array(texts));
    tx.update(
        "UPDATE rendering SET title = '', body = '', faithful = false"
            + OF_TEXTS
            + " AND title || body <> ''",
        school,
        array(texts));
  }

  private void forgetWork(Set<String> texts) {
    for (String table : List.of("rendering_try", "rendering_part")) {
      tx.update("DELETE FROM " + table + OF_TEXTS, school, array(texts));
    }
  }

  private Set<String> hashes(String query, Object... parameters) {
    return new HashSet<>(tx.list(query, row -> row.text("text_hash"), parameters));
  }

  private static String[] array(Set<String> texts) {
    return texts.toArray(String[]::new);
  }
}
