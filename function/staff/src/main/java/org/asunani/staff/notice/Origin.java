package org.asunani.staff.notice;

import java.util.UUID;
import org.asunani.db.Row;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.write.StoredJson;
import org.jspecify.annotations.Nullable;

/**
 * The row of a source that a notice stands for.
 *
 * @param source null once that has been removed
 * @param sourceText the source's latest row. Wherever the notice differs, a teacher has edited it.
 *     Of an erased notice it is the {@link NoticeContent#tombstone}, and it is null if it was never
 *     known
 * @param listed whether the source still has the row
 * @param textBeforeConflict the row as it was before a change that a teacher has yet to settle
 * @param typed what a teacher had typed, if an import has replaced that. An undo gives it back
 * @param adoptedEdit a teacher's edit that the source later made too. Undoing that version gives it
 *     back
 */
public record Origin(
    @Nullable UUID source,
    String fileKey,
    @Nullable NoticeContent sourceText,
    boolean listed,
    @Nullable NoticeContent textBeforeConflict,
    @Nullable NoticeContent typed,
    @Nullable Edit adoptedEdit) {

  /** A teacher's {@code text}, written in place of the source's {@code row}. */
  record Edit(NoticeContent row, NoticeContent text) {}

  Origin(
      @Nullable UUID source,
      String fileKey,
      NoticeContent sourceText,
      @Nullable NoticeContent typed) {
    this(source, fileKey, sourceText, true, null, typed, null);
  }

  /** From a row of source_notice. */
  static Origin read(Row row) {
    return new Origin(
        row.textOrNull("source_id") == null ? null : row.uuid("source_id"),
        row.text("file_key"),
        StoredJson.read(row, "said", NoticeContent.class),
        row.bool("listed"),
        StoredJson.read(row, "unsettled_since", NoticeContent.class),
        StoredJson.read(row, "typed", NoticeContent.class),
        StoredJson.read(row, "agreed", Edit.class));
  }

  Origin listing(@Nullable UUID bySource, String byKey, @Nullable NoticeContent text) {
    return new Origin(bySource, byKey, text, true, textBeforeConflict, typed, adoptedEdit);
  }

  Origin unlisted(@Nullable UUID ofSource) {
    return new Origin(ofSource, fileKey, sourceText, false, null, typed, adoptedEdit);
  }

  Origin withConflict(@Nullable NoticeContent before) {
    return new Origin(source, fileKey, sourceText, listed, before, typed, adoptedEdit);
  }

  Origin withAdoptedEdit(@Nullable Edit edit) {
    return new Origin(source, fileKey, sourceText, listed, textBeforeConflict, typed, edit);
  }
}
