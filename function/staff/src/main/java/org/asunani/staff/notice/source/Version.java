package org.asunani.staff.notice.source;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.notice.NoticeContent;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.StoredJson;
import org.asunani.staff.files.ImportChoices;
import org.jspecify.annotations.Nullable;

/** One state of a source, kept so that the one after it can be undone. */
public record Version(
    int number,
    Instant at,
    String fileName,
    ImportChoices choices,
    @Nullable List<String> schools,
    int notices) {
  /** How many steps can be undone in a row. */
  public static final int MAX_UNDOS = 10;

  /**
   * One row of a version.
   *
   * @param key in a school's source, its notice's, which stays when a revised file gives the row
   *     another {@code fileKey}
   * @param content null where it is erased or was never known
   * @param taken whether this version took the notice from another source, a teacher or a class
   *     that has ended, so that an undo lets go of it
   */
  record StoredRow(
      String key, String fileKey, @Nullable NoticeContent content, boolean hasUid, boolean taken) {}

  /** Those that are kept, the current one first. */
  public static List<Version> of(Tx tx, Source source) {
    return tx.list(
        """
        SELECT kept.*, version AS number, (SELECT count(*) FROM source_item item
          WHERE (item.source_id, item.version) = (kept.source_id, kept.version)) AS notices
        FROM source_version kept WHERE source_id = ? ORDER BY version DESC
        """,
        row ->
            row.with(
                    "choices",
                    StoredJson.readOver(ImportChoices.NONE, row, "choices", ImportChoices.class))
                .as(Version.class),
        source.id());
  }

  /** When the earliest that is kept was made. */
  static Instant firstAt(Tx tx, Source source, Instant ifNone) {
    return of(tx, source).stream().map(Version::at).min(Comparator.naturalOrder()).orElse(ifNone);
  }

  public static boolean canUndo(List<Version> kept) {
    return kept.size() > 1 || (kept.size() == 1 && kept.get(0).number() == 1);
  }

  /** What the source's current version says. */
  static SourceRows current(Tx tx, Source source) {
    List<SourceRow> items = new ArrayList<>();
    for (StoredRow row : rows(tx, source)) {
      if (row.content() != null) {
        items.add(new SourceRow(0, row.fileKey(), row.content(), row.hasUid()));
      }
    }
    return tx.find(
            "SELECT remarks FROM source_version WHERE source_id = ? AND version = ?",
            row -> new SourceRows(items, StoredMessage.all(row, "remarks")),
            source.id(),
            source.version())
        .orElse(SourceRows.EMPTY);
  }

  static List<StoredRow> rows(Tx tx, Source source) {
    return tx.list(
        "SELECT * FROM source_item WHERE source_id = ? AND version = ? ORDER BY said ->> 'firstDay', key",
        row ->
            row.with("content", StoredJson.read(row, "said", NoticeContent.class))
                .as(StoredRow.class),
        source.id(),
        source.version());
  }

  /** Makes these the source's next version, and returns the source as it then stands. */
  static Source add(
      Tx tx,
      Source before,
      Instant now,
      String fileName,
      List<StoredRow> rows,
      List<StoredMessage> remarks) {
    Source source = before.at(before.version() + 1).save(tx);
    tx.update(
        """
        INSERT INTO source_version (school_id, source_id, version, at, file_name, choices, schools, remarks)
        SELECT school_id, id, version, ?, left(?, 200), choices, schools, ?::jsonb FROM notice_source WHERE id = ?
        """,
        now,
        fileName,
        StoredMessage.json(remarks),
        source.id());
    tx.batch(
        """
        INSERT INTO source_item (school_id, source_id, version, key, file_key, said, has_uid, taken)
        VALUES (?, ?, ?, ?, ?, ?::jsonb, ?, ?)
        """,
        rows,
        row ->
            new Object[] {
              source.school(),
              source.id(),
              source.version(),
              row.key(),
              row.fileKey(),
              StoredJson.of(row.content()),
              row.hasUid(),
              row.taken()
            });
    prune(tx, source);
    return source;
  }

  /** Forgets the versions after the current one, and those that undo can no longer reach. */
  static void prune(Tx tx, Source source) {
    forget(tx, source.id(), source.version() - MAX_UNDOS, source.version());
  }

  /** Deletes all but the versions from {@code first} to {@code last}. Returns how many went. */
  @CanIgnoreReturnValue
  static int forget(Tx tx, UUID source, int first, int last) {
    String others = " WHERE source_id = ? AND version NOT BETWEEN ? AND ?";
    tx.update("DELETE FROM source_item" + others, source, first, last);
    return tx.update("DELETE FROM source_version" + others, source, first, last);
  }

  /**
   * An owner's versions that were replaced by then, but for the one that an undo goes back to. By
   * source, it gives the first that stays.
   */
  public static Map<UUID, Integer> expired(Tx tx, @Nullable SchoolId school, Instant replacedBy) {
    return tx.map(
        """
        SELECT id, least(max(kept.version), source.version - 1) AS first
        FROM notice_source source JOIN source_version kept ON source_id = id
        WHERE coalesce(source.school_id, '') = coalesce(?, '') AND at <= ?
        GROUP BY id HAVING least(max(kept.version), source.version - 1) > min(kept.version)
        """,
        row -> row.uuid("id"),
        row -> row.integer("first"),
        school,
        replacedBy);
  }

  /**
   * Returns how many went. It looks first, so that a source with nothing to delete is not locked.
   */
  public static int deleteExpired(Tx tx, @Nullable SchoolId school, Instant replacedBy) {
    Set<UUID> due = expired(tx, school, replacedBy).keySet();
    for (Source source : due.isEmpty() ? List.<Source>of() : Source.ownedBy(tx, school)) {
      if (due.contains(source.id()) && source.locked(tx).isPresent()) {
        // One source at a time, since each version may hold a whole file.
        return forget(
            tx,
            source.id(),
            expired(tx, school, replacedBy).getOrDefault(source.id(), 0),
            Integer.MAX_VALUE);
      }
    }
    return 0;
  }
}
