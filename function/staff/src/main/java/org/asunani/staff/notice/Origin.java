package org.asunani.staff.notice;

import java.util.UUID;
import org.asunani.db.Row;
import org.asunani.notice.Wording;
import org.jspecify.annotations.Nullable;

/**
 * The row of a source that a notice stands for.
 *
 * @param source null once that has been removed
 * @param said what the source last said. Wherever the notice differs, a teacher has edited it. Of
 *     an erased notice it is the {@link Wording#trace}, and it is null if it was never known
 * @param listed whether the source still has the row
 * @param unsettledSince while a teacher has a change to settle: what was said before it
 * @param typed what a teacher had typed, if an import has replaced that. An undo gives it back
 * @param agreed a teacher's edit that the source came to say too. Undoing that gives it back
 */
public record Origin(
    @Nullable UUID source,
    String fileKey,
    @Nullable Wording said,
    boolean listed,
    @Nullable Wording unsettledSince,
    @Nullable Wording typed,
    @Nullable Edit agreed) {

  /** A teacher's {@code text}, written in place of the source's {@code row}. */
  record Edit(Wording row, Wording text) {}

  Origin(@Nullable UUID source, String fileKey, Wording said, @Nullable Wording typed) {
    this(source, fileKey, said, true, null, typed, null);
  }

  /** From a row of source_notice. */
  static Origin read(Row row) {
    return new Origin(
        row.textOrNull("source_id") == null ? null : row.uuid("source_id"),
        row.text("file_key"),
        StoredJson.read(row, "said", Wording.class),
        row.bool("listed"),
        StoredJson.read(row, "unsettled_since", Wording.class),
        StoredJson.read(row, "typed", Wording.class),
        StoredJson.read(row, "agreed", Edit.class));
  }

  Origin saying(@Nullable UUID bySource, String byKey, @Nullable Wording words) {
    return new Origin(bySource, byKey, words, true, unsettledSince, typed, agreed);
  }

  Origin unlisted(@Nullable UUID ofSource) {
    return new Origin(ofSource, fileKey, said, false, null, typed, agreed);
  }

  Origin unsettled(@Nullable Wording since) {
    return new Origin(source, fileKey, said, listed, since, typed, agreed);
  }

  Origin agreeing(@Nullable Edit edit) {
    return new Origin(source, fileKey, said, listed, unsettledSince, typed, edit);
  }
}
