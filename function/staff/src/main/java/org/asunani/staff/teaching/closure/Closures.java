package org.asunani.staff.teaching.closure;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.write.Change;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;
import org.asunani.staff.teaching.dayoff.DaysOff;
import org.asunani.staff.teaching.notice.NoticeClosures;
import org.asunani.staff.teaching.notice.NoticeClosures.Decision;
import org.asunani.staff.teaching.notice.NoticeClosures.Offer;
import org.jspecify.annotations.Nullable;

/** Adds and removes closures. Wherever the school is null, they are the board's. */
public final class Closures {
  /** Every student instance keeps these in memory. */
  static final int MAX_COMING = 2000;

  private Closures() {}

  /** {@code noticeKey} is that of the notice which it follows, if it does. */
  public record Stored(UUID id, boolean ofBoard, DaysOff days, @Nullable String noticeKey) {
    private static Stored read(Row row) {
      return new Stored(
          row.uuid("id"),
          row.textOrNull("school_id") == null,
          DaysOff.read(row),
          row.textOrNull("notice_key"));
    }
  }

  /** A class's one-day change, whose lessons a closure takes away. */
  public record Overridden(SchoolId school, String className, LocalDate day) {}

  /** {@code isNew} is false if the same closure was there already. */
  public record Added(DaysOff days, boolean isNew, List<Overridden> overridden) {}

  /** The school's own, or the board's. The earliest comes first. */
  public static List<Stored> of(Tx tx, @Nullable SchoolId school) {
    return tx.list(
        """
        SELECT * FROM closure WHERE coalesce(school_id, '') = coalesce(?, '')
        ORDER BY first_day, last_day, year_group NULLS FIRST, class_name NULLS FIRST, reason
        """,
        Stored::read,
        school);
  }

  public static Write<Added> add(@Nullable SchoolId school, TypedClosure typed) {
    return write(
        school,
        "closure.added",
        change -> {
          Tx tx = change.tx();
          DaysOff days = typed.in(school == null ? null : new Audiences(tx, school));
          boolean isNew = days.insert(tx, school, null, change.now());
          requireRoom(change, school);
          change.audit(days.whenAndWho() + (isNew ? "" : " (there already)"));
          return new Added(days, isNew, isNew ? overriddenBy(tx, school, days) : List.of());
        });
  }

  public static Write<List<DaysOff>> remove(@Nullable SchoolId school, UUID id) {
    return remove(school, tx -> stored -> stored.id().equals(id));
  }

  /** Each closure with just these days and this audience, whatever its reason. */
  public static Write<List<DaysOff>> remove(@Nullable SchoolId school, TypedClosure typed) {
    return remove(
        school,
        tx -> {
          DaysOff meant = typed.in(school == null ? null : new Audiences(tx, school));
          return stored -> stored.days().covers(meant) && meant.covers(stored.days());
        });
  }

  /** Returns the closures that it made. It refuses if no offer is decided. */
  public static Write<List<DaysOff>> decide(SchoolId school, Function<Offer, Decision> decision) {
    return write(
        school,
        "closure.decided",
        change -> {
          List<Offer> offers =
              new NoticeClosures(change.tx(), change.school())
                  .offers(change.now()).stream()
                      .filter(offer -> decision.apply(offer) != Decision.UNDECIDED)
                      .toList();
          if (offers.isEmpty()) {
            throw Refusal.of(Refusal.Code.CONFLICT, "closure.offer_gone");
          }
          change.audit(
              String.join(
                  "; ",
                  offers.stream()
                      .map(offer -> decision.apply(offer) + " " + offer.days().whenAndWho())
                      .toList()));
          return NoticeClosures.decide(
              change.tx(), change.school(), change.now(), offers, decision);
        });
  }

  /**
   * For a closure that has just been added, so that no teacher can have known of it. For the
   * board's it enters each school in turn, and takes no lock.
   */
  public static List<Overridden> overriddenBy(Tx tx, @Nullable SchoolId school, DaysOff days) {
    List<SchoolId> schools =
        school == null ? School.all(tx).stream().map(School::id).toList() : List.of(school);
    List<Supplier<List<Overridden>>> found = new ArrayList<>();
    for (SchoolId each : schools) {
      tx.enterSchool(each);
      found.add(
          tx.later(
              """
              SELECT class_name, day FROM timetable_change change JOIN school_class class
                ON (class.school_id, class.name) = (change.school_id, change.class_name)
              WHERE change.school_id = ? AND day BETWEEN ? AND ? AND NOT no_school
                AND name = coalesce(?, name) AND (?::text IS NULL OR year_group = ?)
              ORDER BY day, class_name
              """,
              row -> new Overridden(each, row.text("class_name"), row.date("day")),
              each,
              days.firstDay(),
              days.lastDay(),
              days.audience().className(),
              days.audience().yearGroup(),
              days.audience().yearGroup()));
    }
    return found.stream().flatMap(rows -> rows.get().stream()).toList();
  }

  static void requireRoom(Change change, @Nullable SchoolId school) {
    Tx tx = change.tx();
    LocalDate today =
        LocalDate.ofInstant(
            change.now(), school == null ? School.commonZone(tx) : change.school().zone());
    long coming =
        of(tx, school).stream()
            .filter(each -> each.noticeKey() == null && !each.days().lastDay().isBefore(today))
            .count();
    if (coming > MAX_COMING) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "closure.too_many", MAX_COMING);
    }
  }

  private static Write<List<DaysOff>> remove(
      @Nullable SchoolId school, Function<Tx, Predicate<Stored>> choice) {
    return write(
        school,
        "closure.removed",
        change -> {
          Tx tx = change.tx();
          List<DaysOff> removed = new ArrayList<>();
          for (Stored each : of(tx, school).stream().filter(choice.apply(tx)).toList()) {
            // Of two admins who remove the board's closure at once, one finds it gone.
            if (tx.update("DELETE FROM closure WHERE id = ?", each.id()) == 1) {
              removed.add(each.days());
            }
          }
          if (removed.isEmpty()) {
            throw Refusal.of(Refusal.Code.CONFLICT, "closure.gone");
          }
          if (school != null) {
            new NoticeClosures(tx, change.school()).decline(removed, change.now());
          }
          change.audit(removed.get(0).whenAndWho());
          return removed;
        });
  }

  /** The board's write locks no school, so a typhoon waits for nobody's import. */
  private static <T> Write<T> write(
      @Nullable SchoolId school, String action, Function<Change, T> work) {
    return school == null
        ? Write.forBoard(Role.ADMIN, action, work)
        : Write.inSchool(Role.TEACHER, school, action, work);
  }
}
