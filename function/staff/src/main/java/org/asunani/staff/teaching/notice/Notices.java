package org.asunani.staff.teaching.notice;

import java.util.List;
import java.util.Objects;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.write.Change;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;

/**
 * Publishes, edits and withdraws one notice. The audit trail names it by its key alone: the trail
 * can never be changed, and a title may be the very thing that had to be taken back.
 */
public final class Notices {
  private Notices() {}

  public static Write<Notice> publish(SchoolId school, Notice notice) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "notice.published",
        change -> {
          if (StoredNotice.find(change.tx(), school, notice.key()).isPresent()) {
            throw Refusal.of(Refusal.Code.DUPLICATE, "notice.exists");
          }
          return save(change, notice);
        });
  }

  /** {@code shown} is the {@link Fingerprint} of the revision that the edit began from. */
  public static Write<Notice> edit(SchoolId school, Notice notice, String shown) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "notice.edited",
        change -> {
          Fingerprint.require(shown, notWithdrawn(change, notice.key()).revision());
          return save(change, notice);
        });
  }

  /** With its corrections, or the notice that it corrects. */
  public static Write<List<Clearing.Target>> withdraw(SchoolId school, String key) {
    return Clearing.WITHDRAW.of(school, tx -> List.of(key), "");
  }

  private static StoredNotice notWithdrawn(Change change, String key) {
    StoredNotice stored = StoredNotice.require(change.tx(), change.school().id(), key);
    if (stored.withdrawn()) {
      throw Refusal.of(Refusal.Code.CONFLICT, "notice.already_withdrawn");
    }
    return stored;
  }

  private static Notice save(Change change, Notice typed) {
    Tx tx = change.tx();
    SchoolId school = change.school().id();
    Notice notice =
        new Audiences(tx, school)
            .resolve(typed)
            .orElseThrow(
                () ->
                    Refusal.invalid(
                        "audience",
                        "notice.unknown_audience",
                        Objects.requireNonNullElse(
                            typed.className(), String.valueOf(typed.yearGroup()))));
    NoticeRoom.within(change, () -> store(change, Ties.tie(change, notice)));
    NoticeClosures.follow(tx, school, change.now());
    change.audit(notice.key());
    return notice;
  }

  /** Adds the notice, or replaces the one with its key. */
  private static void store(Change change, Notice notice) {
    change
        .tx()
        .update(
            """
            INSERT INTO notice (school_id, key, title, body, class_name, year_group, first_day,
                                last_day, shown_from, shown_until, pinned, corrects, updated_at)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (school_id, key) DO UPDATE SET
              title = excluded.title, body = excluded.body, class_name = excluded.class_name,
              year_group = excluded.year_group, first_day = excluded.first_day,
              last_day = excluded.last_day, shown_from = excluded.shown_from,
              shown_until = excluded.shown_until, pinned = excluded.pinned,
              corrects = excluded.corrects, updated_at = excluded.updated_at,
              revision = notice.revision + 1
            """,
            change.school().id(),
            notice.key(),
            notice.title(),
            notice.body(),
            notice.className(),
            notice.yearGroup(),
            notice.firstDay(),
            notice.lastDay(),
            notice.shownFrom(),
            notice.shownUntil(),
            notice.pinned(),
            notice.corrects(),
            change.now());
  }
}
