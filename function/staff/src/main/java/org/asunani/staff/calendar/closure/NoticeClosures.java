package org.asunani.staff.calendar.closure;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.asunani.day.Closure;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.calendar.closure.Closures.Stored;
import org.asunani.staff.calendar.dayoff.DaysOff;
import org.asunani.staff.calendar.dayoff.PlanDaysOff;
import org.asunani.staff.school.Audience;

/**
 * The closures that a person made from notices. Each stores its days. It moves with its notice only
 * where those are the notice's own, and no wording moves or ends it: a teacher is asked instead.
 */
public final class NoticeClosures {
  private NoticeClosures() {}

  /** One closure, before and after a change of its notices. */
  public record Move(Stored before, Stored after) {
    /** What a preview says of it. */
    public Message in(Function<DaysOff, Object> words) {
      String key =
          after.lapsed()
              ? "ending"
              : after.unsettled() ? "asking" : before.lapsed() ? "beginning" : "moving";
      return Message.of("closure." + key, words.apply(after.days()), words.apply(before.days()));
    }
  }

  /** What the changes would do. It only reads, and must come before they are written. */
  public static List<Move> moves(Tx tx, School school, Instant now, List<NoticeChange> changes) {
    if (changes.isEmpty()) {
      return List.of();
    }
    Map<String, NoticeChange> byKey = Maps.uniqueIndex(changes, it -> it.after().key());
    Set<String> corrected =
        changes.stream()
            .filter(NoticeChange::correctsAnew)
            .map(it -> it.after().corrects())
            .collect(toSet());
    return tx
        .list(
            "SELECT" + Stored.COLUMNS + "FROM closure WHERE school_id = ? AND notice_keys <> '{}'",
            Row.into(Stored.class),
            school.id())
        .stream()
        .map(
            closure -> {
              List<NoticeChange> own =
                  closure.noticeKeys().stream()
                      .flatMap(key -> Stream.ofNullable(byKey.get(key)))
                      .filter(it -> !it.retired())
                      .toList();
              Stored after = followed(closure, own, school.today(now));
              if (after.lapsed() && !closure.lapsed()) {
                after = unlessReplaced(after, own, changes, ClosureOffer.reader(tx, school));
              }
              return new Move(
                  closure,
                  after.asking(closure.noticeKeys().stream().anyMatch(corrected::contains)));
            })
        .filter(move -> !move.after.equals(move.before))
        .toList();
  }

  /**
   * {@code unattended}: nobody at the school sees the change, so a closure that it ends is asked
   * about.
   */
  public static void follow(
      Tx tx, School school, Instant now, List<NoticeChange> changes, boolean unattended) {
    for (Move move : moves(tx, school, now, changes)) {
      Stored closure = move.after();
      boolean ends = closure.lapsed() && !move.before().lapsed();
      DaysOff days = closure.days();
      tx.update(
          "UPDATE closure SET class_name = ?, first_day = ?, last_day = ?, lapsed = ?, unsettled = ?, notice_keys = ? WHERE id = ?",
          days.audience().className(),
          days.firstDay(),
          days.lastDay(),
          closure.lapsed(),
          ends ? unattended : closure.unsettled(),
          closure.noticeKeys().toArray(String[]::new),
          closure.id());
      DeclinedOffers.CLOSURE.remove(tx, school.id(), closure.noticeKeys());
    }
  }

  /**
   * Its notices may be replaced by others about the same days. The closure then holds until a
   * teacher has looked, and is linked to those new notices too.
   */
  private static Stored unlessReplaced(
      Stored ended, List<NoticeChange> own, List<NoticeChange> all, PlanDaysOff reader) {
    DaysOff days = ended.days();
    List<Notice> arrivals =
        all.stream().filter(it -> it.arrivesWithin(days)).map(NoticeChange::after).toList();
    List<String> leaders =
        own.stream()
            .filter(it -> it.before().overtaken() && !it.after().overtaken())
            .map(it -> it.before().corrects())
            .toList();
    if (arrivals.isEmpty() && leaders.isEmpty()) {
      return ended;
    }
    // One that speaks of other days off has an offer of its own, which this must not swallow.
    Predicate<Notice> same =
        it ->
            isOwn(days, it)
                && reader.in(List.of(it)).stream()
                    .map(PlanDaysOff.Found::days)
                    .allMatch(off -> off.covers(days) && days.covers(off));
    List<String> keys =
        Streams.concat(
                arrivals.stream().filter(same).map(Notice::key),
                leaders.stream(),
                ended.noticeKeys().stream())
            .distinct()
            .toList();
    return new Stored(ended.id(), false, days, keys, false, true);
  }

  /** Whether these are just the notice's days, for just its students. */
  private static boolean isOwn(DaysOff days, Notice notice) {
    return days.firstDay().equals(notice.firstDay())
        && days.lastDay().equals(notice.lastDay())
        && days.audience().equals(Audience.of(notice));
  }

  private static Stored followed(Stored closure, List<NoticeChange> own, LocalDate today) {
    // Tidying away 冬季休業開始 once its day is over must not end the break.
    long gone =
        own.stream()
            .filter(it -> it.wasActive() && !it.isActive() && !it.before().hasPassed(today))
            .count();
    long back = own.stream().filter(it -> !it.wasActive() && it.isActive()).count();
    int all = closure.noticeKeys().size();
    boolean lapsed = closure.lapsed() ? back == 0 : gone == all;
    boolean partly = closure.lapsed() ? back > 0 && back < all : gone > 0 && !lapsed;
    Stored after = closure.with(closure.days(), lapsed).asking(partly);
    for (NoticeChange change : own) {
      if (change.isActive() || lapsed) {
        Optional<DaysOff> moved = all == 1 ? moved(closure.days(), change) : Optional.empty();
        boolean differs =
            change.movesDays() || !Audience.of(change.before()).equals(Audience.of(change.after()));
        after =
            after
                .with(moved.orElse(after.days()), lapsed)
                .asking(change.rewords() || (differs && moved.isEmpty()));
      }
    }
    return after;
  }

  /**
   * Empty unless the closure has its notice's own days and audience, and would close no more
   * classes.
   */
  private static Optional<DaysOff> moved(DaysOff days, NoticeChange change) {
    Notice before = change.before();
    Audience whom = Audience.of(change.after());
    LocalDate first = change.after().firstDay();
    LocalDate last = change.after().lastDay();
    boolean noWider =
        whom.equals(days.audience()) || (whom.className() != null && before.className() != null);
    return isOwn(days, before) && noWider && first != null && last != null
        ? Optional.of(new DaysOff(whom, first, last, days.reason()))
            .filter(it -> it.length() <= Closure.MAX_DAYS)
        : Optional.empty();
  }
}
