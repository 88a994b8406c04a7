package org.asunani.staff.notice;

import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.notice.Visibility;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.school.SchoolYear;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.notice.StoredNotice.State;
import org.asunani.staff.notice.StoredNotice.Tie;
import org.asunani.staff.school.Audience;
import org.asunani.staff.school.RetirementScope;
import org.jspecify.annotations.Nullable;

/**
 * Lists a school's notices, and publishes, edits and withdraws one. The audit trail names it by its
 * key alone: the trail can never be changed, and a title may be the very thing that had to be taken
 * back.
 */
public final class Notices {
  private static final int LISTED_IN_A_WEEK = 30;

  private Notices() {}

  /** By their days and titles. */
  public static List<Notice> live(Tx tx, SchoolId school, LocalDate today) {
    String query =
        "SELECT * FROM notice WHERE school_id = ? AND %s ORDER BY coalesce(first_day, due), title, key";
    return tx.list(query.formatted(Notice.LIVE), Notice::read, school, today);
  }

  /**
   * Those that a class has or will get about a week's days, and then its own that are about no day.
   */
  public static List<Notice> ofWeek(
      Tx tx, School school, SchoolClass schoolClass, List<LocalDate> week, Instant now) {
    String query =
        """
        SELECT * FROM notice WHERE school_id = ? AND %s
          AND ((first_day <= ? AND last_day >= ?) OR due BETWEEN ? AND ?
               OR (first_day IS NULL AND due IS NULL AND class_name = ?))
        ORDER BY coalesce(first_day, due), updated_at DESC, key
        """;
    LocalDate first = week.get(0);
    LocalDate last = week.get(week.size() - 1);
    LocalDate today = school.today(now);
    var reader = new Visibility.Reader(schoolClass, school.yearFor(last, now).firstDay());
    return tx
        .list(
            query.formatted(Notice.LIVE),
            Notice::read,
            school.id(),
            today,
            last,
            first,
            first,
            last,
            schoolClass.name())
        .stream()
        .filter(notice -> Visibility.of(notice, reader, Instant.MAX, today) == Visibility.SHOWN)
        .limit(LISTED_IN_A_WEEK)
        .toList();
  }

  /** Those that have ended too, by their keys. */
  public static List<Notice> notWithdrawn(Tx tx, SchoolId school) {
    String query = "SELECT * FROM notice WHERE school_id = ? AND withdrawn_at IS NULL ORDER BY key";
    return tx.list(query, Notice::read, school);
  }

  /** The keys of some that were withdrawn by then, but none that an undo would bring back. */
  public static List<String> withdrawnBy(Tx tx, SchoolId school, Instant time, int most) {
    String query =
        """
        SELECT key FROM notice gone WHERE school_id = ? AND withdrawn_at <= ?
          AND NOT (dropped AND EXISTS (
                SELECT FROM source_item WHERE school_id = gone.school_id AND key IN (gone.key, gone.corrects)))
        LIMIT ?
        """;
    return tx.list(query, row -> row.text("key"), school, time, most);
  }

  public static Write<Notice> publish(SchoolId school, Notice notice) {
    return write(
        school,
        "notice.published",
        notice.key(),
        store -> {
          if (!store.loadFew("SELECT ?::text", notice.key()).isEmpty()) {
            throw Refusal.of(Refusal.Code.DUPLICATE, "notice.exists");
          }
          put(store, StoredNotice.of(notice.key(), notice).tied(null), notice);
        });
  }

  public static Write<Notice> edit(SchoolId school, Notice notice) {
    return write(
        school,
        "notice.edited",
        notice.key(),
        store -> put(store, requireEditable(store, notice.key()), notice));
  }

  static StoredNotice requireEditable(NoticeStore store, String key) {
    StoredNotice before = store.require(key);
    if (!before.isActive()) {
      throw Refusal.of(Refusal.Code.CONFLICT, "notice.already_withdrawn");
    }
    return before;
  }

  /** With its corrections, or the notice that it corrects. */
  public static Write<List<BulkAction.Target>> withdraw(SchoolId school, String key) {
    return BulkAction.WITHDRAW.of(school, store -> List.of(key));
  }

  /**
   * Ends notices with their class or their year, once the store is saved. What stays is no longer
   * tied to them.
   */
  public static void retire(NoticeStore store, RetirementScope scope) {
    List<StoredNotice> going =
        store.load("NOT retired AND " + scope.condition(), scope.parameter());
    Set<String> keys = going.stream().map(StoredNotice::key).collect(toSet());
    for (StoredNotice it : going) {
      store.correctionsOf(it.key()).stream()
          .filter(correction -> !keys.contains(correction.key()))
          .forEach(new Ties(store)::release);
      // Its source's row is for the whole school and outlives the class, so it must stay withdrawn.
      boolean keptAway = it.state() == State.WITHDRAWN && Audience.of(it.sourceText()).isEveryone();
      store.put(
          it.tied(keys.contains(it.original()) ? it.tie() : null)
              .in(keptAway ? State.WITHDRAWN : State.RETIRED)
              .settled());
    }
  }

  /** A teacher's write about one notice. Returns that notice as it then is. */
  static Write<Notice> write(
      SchoolId school, String action, String key, Consumer<NoticeStore> work) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        action,
        change -> {
          var store = new NoticeStore(change.tx(), school, change.now());
          work.accept(store);
          store.save();
          change.audit(key);
          return store.get(key).notice();
        });
  }

  private static void put(NoticeStore store, StoredNotice before, Notice typed) {
    var ties = new Ties(store);
    String originalKey = typed.corrects();
    NoticeContent original = originalKey == null ? null : store.require(originalKey).content();
    NoticeContent content = addressed(store, typed, Stream.of(original, before.content()));
    StoredNotice edited = before.with(content).showing(typed.shownFrom(), typed.pinned());
    StoredNotice after = edited.hasConflict() ? edited : edited.settled();
    ties.move(typed.key(), before.content(), content);
    boolean tiedAnew = originalKey != null && !originalKey.equals(before.original());
    if (original == null || originalKey == null) {
      ties.put(after.tied(null));
    } else if (tiedAnew) {
      LocalDate until = content.shownUntil();
      if (until != null
          && (original.shownUntil() == null || until.isBefore(original.shownUntil()))) {
        throw Refusal.invalid("until", "notice.correction_ends_first");
      }
      ties.tie(after, originalKey);
    } else {
      // Rewriting an overtaken text makes it the newer one again.
      ties.put(
          content.hasSameTextAndDays(before.content()) ? after : after.tied(Tie.to(originalKey)));
    }
    for (StoredNotice it : ties.withCorrections(store.get(typed.key()))) {
      if (it.isActive() && !it.isOvertaken() && it.content().endsBeforeDue()) {
        throw Refusal.invalid("until", "notice.ends_before_due", it.content().title());
      }
    }
    if (tiedAnew
        || !content.equals(
            Audience.of(before.content()).address(content, before.content().schoolYear()))) {
      requireCommonReaders(store, typed.key());
    }
  }

  /** With its audience as the school spells it, and the year chosen, inherited or of its day. */
  private static NoticeContent addressed(
      NoticeStore store, Notice typed, Stream<@Nullable NoticeContent> givers) {
    store.audiences().requireClear(Audience.of(typed).name());
    Audience whom =
        store
            .audiences()
            .resolve(Audience.of(typed))
            .orElseThrow(
                () ->
                    Refusal.invalid(
                        "audience", "notice.unknown_audience", Audience.of(typed).name()));
    School school = store.school();
    LocalDate day =
        Stream.of(
                typed.firstDay(),
                typed.shownFrom() == null ? null : school.today(typed.shownFrom()))
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(store.today());
    SchoolYear year =
        Stream.concat(Stream.of(typed.content()), givers)
            .flatMap(giver -> Stream.ofNullable(giver == null ? null : giver.schoolYear()))
            .map(firstDay -> SchoolYear.nearest(firstDay, school.yearEnd()))
            .findFirst()
            .orElse(school.yearFor(day, store.now()));
    return whom.address(typed.content(), year.firstDay());
  }

  /** Otherwise one class would have the mistake alone, and another the correction. */
  private static void requireCommonReaders(NoticeStore store, String key) {
    var ties = new Ties(store);
    for (StoredNotice it : ties.withCorrections(store.get(key))) {
      String original = it.original();
      if (original != null
          && it.isActive()
          && !it.isOvertaken()
          && !ties.shareReaders(it.content(), store.get(original).content())) {
        throw Refusal.invalid(
            "audience",
            "notice.parts_from_correction",
            it.content().title(),
            store.get(original).content().title());
      }
    }
  }
}
