package org.asunani.staff.calendar.closure;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.asunani.day.Holidays;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.calendar.closure.Closures.Stored;
import org.asunani.staff.calendar.dayoff.DaysOff;
import org.asunani.staff.calendar.dayoff.PlanDaysOff;
import org.asunani.staff.school.Audiences;

/**
 * A guess that notices speak of days off. It closes nothing until a person takes it.
 *
 * @param replaces the closures that were made of these notices before
 */
public record ClosureOffer(DaysOff days, List<String> keys, List<Stored> replaces) {
  /** Each has two fields in a form, whose fields are bounded. */
  private static final int MAX_OFFERS = 200;

  /** Names it in a form. One whose days have changed since is another offer. */
  public String id() {
    return Fingerprint.of(days);
  }

  /** Those still to come that nobody has decided on, whichever way their notices arrived. */
  public static List<ClosureOffer> coming(Tx tx, School school, Instant now) {
    return after(tx, school, now, List.of(), it -> !it.days.lastDay().isBefore(school.today(now)));
  }

  /** Those that are {@code wanted}, as they would be once these changes are written. */
  public static List<ClosureOffer> after(
      Tx tx,
      School school,
      Instant now,
      List<NoticeChange> changes,
      Predicate<ClosureOffer> wanted) {
    Map<UUID, Stored> closures = new LinkedHashMap<>();
    Closures.inForce(tx, school.id()).forEach(it -> closures.put(it.id(), it));
    NoticeClosures.moves(tx, school, now, changes)
        .forEach(move -> closures.put(move.after().id(), move.after()));
    closures.values().removeIf(Stored::lapsed);
    Set<String> declined = DeclinedOffers.CLOSURE.keys(tx, school.id());
    return reader(tx, school)
        .in(
            NoticeChange.openings(tx, school.id(), changes).stream()
                .filter(it -> !it.overtaken())
                .toList())
        .stream()
        .map(
            found ->
                new ClosureOffer(
                    found.days(),
                    found.keys(),
                    closures.values().stream()
                        .filter(it -> !Collections.disjoint(it.noticeKeys(), found.keys()))
                        .toList()))
        .filter(wanted)
        .filter(
            it ->
                Collections.disjoint(it.keys, declined)
                    && closures.values().stream().noneMatch(it::isMetBy))
        .limit(MAX_OFFERS)
        .toList();
  }

  static PlanDaysOff reader(Tx tx, School school) {
    return new PlanDaysOff(
        new Audiences(tx, school.id())::named,
        day -> Holidays.on(school.country(), day).isPresent());
  }

  /** While a teacher is asked about its own closure, fewer days are an answer worth offering. */
  private boolean isMetBy(Stored closure) {
    return closure.days().covers(days)
        && (!closure.unsettled() || !replaces.contains(closure) || days.covers(closure.days()));
  }

  public void take(Tx tx, SchoolId school, Instant now) {
    tx.batch("DELETE FROM closure WHERE id = ?", replaces, old -> new Object[] {old.id()});
    days.insert(tx, school, keys, now);
  }

  /** Takes or declines those that are {@code chosen}, and refuses if there is none. */
  public static Write<List<DaysOff>> decide(
      SchoolId school, Predicate<ClosureOffer> chosen, boolean take) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "closure.decided",
        change -> {
          List<ClosureOffer> offers =
              coming(change.tx(), change.school(), change.now()).stream().filter(chosen).toList();
          if (offers.isEmpty()) {
            throw Refusal.of(Refusal.Code.CONFLICT, "closure.offer_gone");
          }
          for (ClosureOffer offer : offers) {
            if (take) {
              offer.take(change.tx(), school, change.now());
            } else {
              DeclinedOffers.CLOSURE.add(change.tx(), school, offer.keys);
            }
          }
          List<DaysOff> days = offers.stream().map(ClosureOffer::days).toList();
          change.audit(
              (take ? "TAKEN " : "DECLINED ")
                  + days.stream().map(DaysOff::whenAndWho).collect(joining("; ")));
          return days;
        });
  }
}
