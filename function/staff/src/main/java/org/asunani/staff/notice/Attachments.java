package org.asunani.staff.notice;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.notice.Attachment;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.FileBytes;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Change;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.files.attachment.AttachmentFile;

/**
 * What a write does to originals.
 *
 * @param added the teacher has confirmed that students may see these
 * @param unwanted the names of single files that go, though the rest still hold
 * @param own about the one that the notice has already
 * @param corrected about that of the notice which it corrects
 */
public record Attachments(
    List<AttachmentFile> added, List<String> unwanted, Answer own, Answer corrected) {
  private static final int MAX_FILES = 10;
  private static final int MAX_NOTICE_MB = FileBytes.MAX_BYTES >> 20;
  private static final int MAX_SCHOOL_MB = 1000;

  /** Whether an original still holds. */
  public enum Answer {
    NOT_GIVEN,
    KEEP,
    REMOVE
  }

  /** A write that publishes or edits a notice, and then does this. */
  public Write<Notice> with(Write<Notice> write) {
    return write.around(
        change -> {
          Notice notice = write.work().apply(change);
          var store = new NoticeStore(change.tx(), change.school().id(), change.now());
          if (notice.corrects() != null) {
            follow(corrected, "corrected_holds", store.require(notice.corrects()), store, change);
          }
          follow(own, "holds", store.require(notice.key()), store, change);
          if (!added.isEmpty()) {
            add(store, store.get(notice.key()));
            audit(change, "attachment.added", notice.key());
          }
          return store.get(notice.key()).notice();
        });
  }

  private void follow(
      Answer answer, String field, StoredNotice notice, NoticeStore store, Change change) {
    if (answer == Answer.NOT_GIVEN && !notice.attachments().isEmpty()) {
      throw Refusal.invalid(field, "attachment.unanswered");
    }
    List<Attachment> kept = new ArrayList<>(notice.attachments());
    if (kept.removeIf(it -> answer == Answer.REMOVE || unwanted.contains(it.name()))) {
      store.put(notice.withAttachments(kept));
      store.save();
      audit(change, "attachment.removed", notice.key());
    }
  }

  private void add(NoticeStore store, StoredNotice notice) {
    Tx tx = store.tx();
    SchoolId school = store.school().id();
    List<Attachment> all = new ArrayList<>(notice.attachments());
    for (AttachmentFile file : added) {
      String name = UUID.randomUUID() + "." + file.extension();
      String insert = "INSERT INTO attachment (school_id, name, size, bytes) VALUES (?, ?, ?, ?)";
      tx.update(insert, school, name, file.bytes().length, file.bytes());
      all.add(new Attachment(name));
    }
    store.put(notice.withAttachments(all));
    store.save();
    requireFits(all.size(), Attachment.size(tx, school, all));
    String total = "SELECT sum(size) FROM attachment WHERE school_id = ?";
    if (tx.one(total, row -> row.number("sum"), school) > (long) MAX_SCHOOL_MB << 20) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "attachment.school_full", MAX_SCHOOL_MB)
          .about("file");
    }
  }

  /** The bounds for one notice. */
  static void requireFits(int files, long bytes) {
    if (files > MAX_FILES || bytes > FileBytes.MAX_BYTES) {
      throw Refusal.invalid("file", "attachment.notice_full", MAX_FILES, MAX_NOTICE_MB);
    }
  }

  private static void audit(Change change, String action, String key) {
    change.auditAs(action, List.of(key), any -> change.school().id(), it -> it);
  }

  /** Deletes the files that no notice names any more. */
  static void deleteUnused(Tx tx, SchoolId school) {
    tx.update(
        """
        DELETE FROM attachment WHERE school_id = ?
          AND name NOT IN (SELECT unnest(attachments) FROM notice WHERE school_id = ?)
        """,
        school,
        school);
  }
}
