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
 */
public record Origin(
    @Nullable UUID source,
    String fileKey,
    @Nullable Wording said,
    boolean listed,
    @Nullable Wording unsettledSince,
    @Nullable Wording typed) {

  /** From a row of source_notice. */
  static Origin read(Row row) {
    return new Origin(
        row.textOrNull("source_id") == null ? null : row.uuid("source_id"),
        row.text("file_key"),
        StoredJson.read(row, "said", Wording.class),
        row.bool("listed"),
        StoredJson.read(row, "unsettled_since", Wording.class),
        StoredJson.read(row, "typed", Wording.class));
  }

  Origin saying(@Nullable UUID bySource, String byKey, @Nullable Wording words) {
    return new Origin(bySource, byKey, words, true, unsettledSince, typed);
  }

  Origin unlisted(@Nullable UUID ofSource) {
    return new Origin(ofSource, fileKey, said, false, null, typed);
  }

  Origin unsettled(@Nullable Wording since) {
    return new Origin(source, fileKey, said, listed, since, typed);
  }
}
