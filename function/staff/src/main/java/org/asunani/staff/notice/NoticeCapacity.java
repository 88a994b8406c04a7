package org.asunani.staff.notice;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.Plan;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.calendar.closure.NoticeChange;

/**
 * Bounds a school's live notices. Its plan counts those whose days have not passed. Our memory
 * counts them all, since students can still find the others.
 */
public final class NoticeCapacity {
  /** What the smallest student instance can index: about 30 bytes of heap for each character. */
  static final long MAX_LIVE_CHARS = 4_000_000;

  /** As many as the largest plan allows, which is what an instance is sized for. */
  static final long MAX_LIVE_NOTICES = Plan.LARGE.notices();

  private record Totals(long ofPlan, long notices, long chars) {}

  private NoticeCapacity() {}

  /** Refuses unless there is room after these changes. What takes no more than before passes. */
  public static void require(Tx tx, School school, Instant now, List<NoticeChange> changes) {
    LocalDate today = school.today(now);
    List<Notice> live =
        changes.stream()
            .filter(NoticeChange::isActive)
            .map(NoticeChange::after)
            .filter(it -> !it.hasEnded(today))
            .toList();
    if (live.isEmpty()) {
      return;
    }
    Totals kept = totals(tx, school, today, changes.stream().map(NoticeChange::after).toList());
    var after =
        new Totals(
            kept.ofPlan()
                + live.stream().filter(it -> !it.hasPassed(today) && !it.overtaken()).count(),
            kept.notices() + live.size(),
            kept.chars()
                + live.stream().mapToLong(n -> (n.title() + n.body()).codePoints().count()).sum());
    Totals before = totals(tx, school, today, List.of());
    Plan.requireRoom(school.plan().notices(), before.ofPlan(), after.ofPlan() - before.ofPlan());
    if (after.notices() > Math.max(before.notices(), MAX_LIVE_NOTICES)) {
      throw Refusal.of(
          Refusal.Code.TOO_LARGE, "notice.too_many", MAX_LIVE_NOTICES, after.notices());
    }
    if (after.chars() > Math.max(before.chars(), MAX_LIVE_CHARS)) {
      throw Refusal.of(
          Refusal.Code.TOO_LARGE, "notice.too_much_text", MAX_LIVE_CHARS, after.chars());
    }
  }

  public static long usedOfPlan(Tx tx, School school, Instant now) {
    return totals(tx, school, school.today(now), List.of()).ofPlan();
  }

  private static Totals totals(Tx tx, School school, LocalDate today, List<Notice> except) {
    return tx.one(
        """
        SELECT count(*) FILTER (WHERE coalesce(greatest(last_day, due) >= ?, true) AND overtaken IS NULL) AS of_plan, count(*) AS notices,
               coalesce(sum(length(title) + length(body)), 0) AS chars
        FROM notice WHERE school_id = ? AND key NOT IN (SELECT unnest(?::text[])) AND
        """
            + Notice.LIVE,
        Row.into(Totals.class),
        today,
        school.id(),
        except.stream().map(Notice::key).toArray(String[]::new),
        today);
  }
}
