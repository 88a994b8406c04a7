package org.asunani.staff.calendar.timetable;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.asunani.day.Closure;
import org.asunani.day.Holiday;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Timetable.Day;
import org.asunani.staff.base.input.FileText;
import org.asunani.text.Language;

/** The closures and the holiday that cover one day of a class, and what they make of its plan. */
public record ClosedDay(List<Closure> closures) {
  static final ClosedDay NONE = new ClosedDay(List.of());

  /** A national holiday counts as one more closure. */
  static ClosedDay of(SchoolCalendar calendar, LocalDate date) {
    Stream<Closure> holiday =
        calendar.holidayOn(date).stream()
            .map(it -> it.name(Language.JAPANESE))
            .map(name -> new Closure(Holiday.ID, true, null, null, date, date, name));
    return new ClosedDay(Stream.concat(calendar.closuresOn(date).stream(), holiday).toList());
  }

  /** Whether students get the day off, though the plan gives them school. */
  public boolean overrides(Day plan) {
    return plan.expectsStudents() && !plan.despite().containsAll(ids());
  }

  public boolean isWaivedBy(Day plan) {
    return !closures.isEmpty() && plan.despite().containsAll(ids());
  }

  public String reasons() {
    return closures.stream().map(Closure::reason).distinct().collect(joining(" / "));
  }

  /** What the form's box sends, so that a tick never counts for a closure that was not shown. */
  public String boxValue() {
    return ids().stream().map(UUID::toString).sorted().collect(joining(" "));
  }

  /** A newer closure leaves the box unticked. Saving it so keeps the older closures waived. */
  public Day edited(Day before, Day typed) {
    List<UUID> said =
        typed.despite().isEmpty() && overrides(before) ? before.despite() : typed.despite();
    return typed.withDespite(ids().stream().filter(said::contains).toList());
  }

  /** For an export, one to a line. Days and reason name each, since an import gives it a new ID. */
  public String namesWaivedBy(Day plan) {
    return closures.stream()
        .filter(closure -> plan.despite().contains(closure.id()))
        .map(ClosedDay::name)
        .collect(joining("\n"));
  }

  /** Those that were waived before, and those that a file names. */
  public List<UUID> waived(Day before, Set<String> foldedNames) {
    Stream<UUID> named =
        closures.stream()
            .filter(closure -> foldedNames.contains(FileText.fold(name(closure))))
            .map(Closure::id);
    return Stream.concat(before.despite().stream(), named).toList();
  }

  private static String name(Closure closure) {
    String reason = closure.reason().lines().collect(joining(" "));
    return "%s (%s to %s)".formatted(reason, closure.firstDay(), closure.lastDay());
  }

  public List<UUID> ids() {
    return closures.stream().map(Closure::id).toList();
  }
}
