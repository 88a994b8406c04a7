package org.asunani.staff.calendar.closure;

import com.google.common.base.Suppliers;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Change;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.calendar.dayoff.DaysOff;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.school.RetirementScope;
import org.asunani.staff.school.RetirementScope.Ending;
import org.jspecify.annotations.Nullable;

/** Adds and removes closures. Wherever the school is null, they are the board's. */
public final class Closures {
  /** Every student instance keeps these in memory. */
  static final int MAX_COMING = 2000;

  private Closures() {}

  /**
   * A closure as staff see it.
   *
   * @param noticeKeys those of the notices that it was made from
   * @param lapsed its notices were withdrawn before their days, so it holds only if they return
   * @param unsettled its notices have changed, and a teacher has yet to say whether it holds
   */
  public record Stored(
      UUID id,
      boolean ofBoard,
      DaysOff days,
      List<String> noticeKeys,
      boolean lapsed,
      boolean unsettled) {
    /** Selects what fills one from a row of closure. */
    static final String COLUMNS = " *, school_id IS NULL AS of_board ";

    Stored with(DaysOff other, boolean hasLapsed) {
      return new Stored(id, ofBoard, other, noticeKeys, hasLapsed, unsettled);
    }

    Stored asking(boolean inDoubt) {
      return new Stored(id, ofBoard, days, noticeKeys, lapsed, unsettled || inDoubt);
    }
  }

  /** A class's one-day change, whose lessons a closure takes away. */
  public record Overridden(SchoolId school, String className, LocalDate day) {}

  /** {@code isNew} is false if the same closure was there already. */
  public record Added(DaysOff days, boolean isNew, List<Overridden> overridden) {}

  /** The school's own, or the board's. The earliest comes first. */
  public static List<Stored> of(Tx tx, @Nullable SchoolId school) {
    return evenLapsed(tx, school).stream().filter(it -> !it.lapsed()).toList();
  }

  /** The board's, and then the school's own. */
  static List<Stored> inForce(Tx tx, SchoolId school) {
    return Stream.concat(of(tx, null).stream(), of(tx, school).stream()).toList();
  }

  private static List<Stored> evenLapsed(Tx tx, @Nullable SchoolId school) {
    return tx.list(
        """
        SELECT %s FROM closure WHERE coalesce(school_id, '') = coalesce(?, '')
        ORDER BY first_day, last_day, year_group NULLS FIRST, class_name NULLS FIRST, reason
        """
            .formatted(Stored.COLUMNS),
        Row.into(Stored.class),
        school);
  }

  public static Write<Added> add(@Nullable SchoolId school, TypedClosure typed) {
    return write(
        school,
        "closure.added",
        change -> {
          Tx tx = change.tx();
          DaysOff days = typed.in(school == null ? null : new Audiences(tx, school));
          boolean isNew = days.insert(tx, school, List.of(), change.now());
          requireRoom(change, school);
          change.audit(forTrail(school, days) + (isNew ? "" : " (there already)"));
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

  /** Those still to come about which a teacher is asked. */
  public static List<Stored> unsettled(Tx tx, School school, Instant now) {
    Supplier<List<Stored>> inForce = Suppliers.memoize(() -> inForce(tx, school.id()));
    return evenLapsed(tx, school.id()).stream()
        .filter(it -> it.unsettled() && !it.days().lastDay().isBefore(school.today(now)))
        .filter(
            it ->
                !it.lapsed()
                    || inForce.get().stream().noneMatch(other -> other.days().covers(it.days())))
        .toList();
  }

  /** Changes whenever a closure's notices or their corrections do. */
  static List<?> noticeRevisions(Tx tx, Stored closure) {
    String[] keys = closure.noticeKeys().toArray(String[]::new);
    return tx.list(
        "SELECT key, revision FROM notice WHERE key = ANY (?) OR corrects = ANY (?) ORDER BY key",
        row -> List.of(row.text("key"), row.integer("revision")),
        keys,
        keys);
  }

  /** Says that a closure holds with its notices as they were {@code shown}. */
  static Write<DaysOff> keep(SchoolId school, UUID id, String shown) {
    return write(
        school,
        "closure.kept",
        change -> {
          Stored kept =
              change
                  .tx()
                  .find(
                      "UPDATE closure SET unsettled = false, lapsed = false WHERE id = ? AND unsettled RETURNING"
                          + Stored.COLUMNS,
                      Row.into(Stored.class),
                      id)
                  .orElseThrow(() -> Refusal.of(Refusal.Code.CONFLICT, "closure.offer_gone"));
          Fingerprint.require(shown, noticeRevisions(change.tx(), kept), "closure.offer_gone");
          DeclinedOffers.CLOSURE.add(change.tx(), school, kept.noticeKeys());
          change.audit(kept.days().whenAndWho());
          return kept.days();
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
              SELECT change.school_id AS school, class_name, day
              FROM timetable_change change JOIN school_class class
                ON (class.school_id, class.name) = (change.school_id, change.class_name)
              WHERE change.school_id = ? AND day BETWEEN ? AND ? AND NOT no_school
                AND name = coalesce(?, name) AND (?::text IS NULL OR year_group = ?)
              ORDER BY day, class_name
              """,
              Row.into(Overridden.class),
              each,
              days.firstDay(),
              days.lastDay(),
              days.audience().className(),
              days.audience().yearGroup(),
              days.audience().yearGroup()));
    }
    return found.stream().flatMap(rows -> rows.get().stream()).toList();
  }

  /** Lapsed ones are deleted too, but not listed. */
  public static Ending ending(Tx tx, SchoolId school, RetirementScope scope) {
    String name =
        "CASE WHEN lapsed THEN '' ELSE concat_ws(' ', class_name, year_group, first_day, reason) END";
    String which = scope.condition("coalesce(class_name, year_group) IS NOT NULL AND last_day < ?");
    return Ending.byDeleting(
        tx, name, "closure WHERE school_id = ? AND " + which, school, scope.parameter());
  }

  static void requireRoom(Change change, @Nullable SchoolId school) {
    Tx tx = change.tx();
    LocalDate today =
        LocalDate.ofInstant(
            change.now(), school == null ? School.commonZone(tx) : change.school().zone());
    long coming =
        of(tx, school).stream()
            .filter(each -> each.noticeKeys().isEmpty() && !each.days().lastDay().isBefore(today))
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
          for (Stored each :
              evenLapsed(tx, school).stream()
                  .filter(it -> !it.lapsed() || it.unsettled())
                  .filter(choice.apply(tx))
                  .toList()) {
            // One that has ended is kept, to return if its notice does.
            String end =
                each.lapsed() ? "UPDATE closure SET unsettled = false" : "DELETE FROM closure";
            // Of two admins who remove the board's closure at once, one finds it gone.
            if (tx.update(end + " WHERE id = ?", each.id()) == 1) {
              removed.add(each.days());
            }
            if (school != null && !each.lapsed()) {
              DeclinedOffers.CLOSURE.add(tx, school, withSameDayCorrections(tx, school, each));
            }
          }
          if (removed.isEmpty()) {
            throw Refusal.of(Refusal.Code.CONFLICT, "closure.gone");
          }

          change.audit(
              String.join(
                  "; ", removed.stream().map(days -> forTrail(school, days)).distinct().toList()));
          return removed;
        });
  }

  /** Its notices, and their corrections that would only offer the same closure again. */
  private static List<String> withSameDayCorrections(Tx tx, SchoolId school, Stored closure) {
    String[] keys = closure.noticeKeys().toArray(String[]::new);
    return tx.list(
        """
        SELECT unnest(?::text[]) AS key UNION
        SELECT fix.key FROM notice fix
        JOIN notice own ON (own.school_id, own.key) = (fix.school_id, fix.corrects)
        WHERE own.school_id = ? AND own.key = ANY (?::text[])
          AND (fix.first_day, fix.last_day, fix.class_name, fix.year_group)
              IS NOT DISTINCT FROM (own.first_day, own.last_day, own.class_name, own.year_group)
        """,
        row -> row.text("key"),
        keys,
        school,
        keys);
  }

  /** The trail is kept for good, so it holds the board's reasons and not a teacher's words. */
  private static String forTrail(@Nullable SchoolId school, DaysOff days) {
    return school == null ? days.describe() : days.whenAndWho();
  }

  /** The board's write locks no school, so a typhoon waits for nobody's import. */
  private static <T> Write<T> write(
      @Nullable SchoolId school, String action, Function<Change, T> work) {
    return school == null
        ? Write.forBoard(Role.ADMIN, action, work)
        : Write.inSchool(Role.TEACHER, school, action, work);
  }
}
