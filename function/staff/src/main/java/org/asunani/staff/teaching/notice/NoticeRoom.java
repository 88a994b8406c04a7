package org.asunani.staff.teaching.notice;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.Plan;
import org.asunani.staff.shared.school.School;

/** Bounds a school's live notices: their number by its plan, and their text by our memory. */
public final class NoticeRoom {
  /** What the smallest student instance can index: about 30 bytes of heap for each character. */
  static final long MAX_LIVE_CHARS = 4_000_000;

  private record Use(long notices, long chars) {}

  private NoticeRoom() {}

  /**
   * Refuses unless there is room once these have replaced any with their keys. What takes no more
   * room than before passes.
   */
  public static void require(Tx tx, School school, Instant now, List<Notice> incoming) {
    LocalDate today = school.today(now);
    Use before = use(tx, school, today, List.of());
    Use kept = use(tx, school, today, incoming);
    List<Notice> live = incoming.stream().filter(notice -> !notice.hasEnded(today)).toList();

    long adding = kept.notices() + live.size() - before.notices();
    Plan.requireRoom(school.plan().notices(), before.notices(), adding);
    long chars =
        kept.chars()
            + live.stream().mapToLong(n -> (n.title() + n.body()).codePoints().count()).sum();
    if (chars > before.chars() && chars > MAX_LIVE_CHARS) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "notice.too_much_text", MAX_LIVE_CHARS, chars);
    }
  }

  private static Use use(Tx tx, School school, LocalDate today, List<Notice> except) {
    return tx.one(
        """
        SELECT count(*) AS notices, coalesce(sum(length(title) + length(body)), 0) AS chars
        FROM notice WHERE school_id = ? AND key NOT IN (SELECT unnest(?::text[])) AND
        """
            + Notice.LIVE,
        row -> new Use(row.number("notices"), row.number("chars")),
        school.id(),
        except.stream().map(Notice::key).toArray(String[]::new),
        today);
  }
}
