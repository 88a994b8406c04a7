package org.asunani.staff.calendar.timetable;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.asunani.day.Closure;
import org.asunani.notice.Timetable.Day;
import org.asunani.staff.base.input.FileText;

/** The closures that cover one day of a class, if any, and what they make of a plan for it. */
public record ClosedDay(List<Closure> closures) {
  static final ClosedDay NONE = new ClosedDay(List.of());

  /** Whether students get the day off, though the plan gives them school. */
  public boolean overrides(Day plan) {
    return !plan.noSchool() && !plan.despite().containsAll(ids());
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
  Day edited(Day before, Day typed) {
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

  private List<UUID> ids() {
    return closures.stream().map(Closure::id).toList();
  }
}
