package org.asunani.staff.calendar.timetable.file;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.calendar.timetable.ClosedDay;
import org.asunani.staff.calendar.timetable.DayChange;
import org.asunani.staff.calendar.timetable.DaySave;
import org.asunani.staff.calendar.timetable.Timetables;
import org.jspecify.annotations.Nullable;

/** A file of a school's timetables, or of a class's plan for some dates, beside what is stored. */
public final class TimetableFile {
  private final TimetableDraft draft;
  private final LocalDate today;
  private final String prose;

  private TimetableFile(TimetableDraft draft, LocalDate today, String prose) {
    this.draft = draft;
    this.today = today;
    this.prose = prose;
  }

  /**
   * Reads every visible sheet, or a document's tables. Refuses with the cells that are wrong, each
   * by its address.
   *
   * @param forClass the only class to take, as the school spells it. A file that names no class of
   *     the school is for this one
   */
  public static TimetableFile read(
      byte[] file, List<SchoolClass> classes, LocalDate today, @Nullable String forClass) {
    var reader = new TimetableReader(classes, today, forClass);
    reader.read(file);
    TimetableDraft draft = reader.draft;
    if (forClass != null && !draft.classes().isEmpty()) {
      draft.keepOnly(nameInFile(draft, classes, forClass), forClass);
    }
    draft.settle(today);
    if (forClass != null && draft.classes().isEmpty()) {
      throw Refusal.invalid("file", "grid.nothing_to_come");
    }
    String prose = reader.prose();
    if (draft.classes().size() == 1) {
      PlanProse.requireAgreement(prose, draft.dates(draft.classes().iterator().next()));
    }
    return new TimetableFile(draft, today, prose);
  }

  private static String nameInFile(
      TimetableDraft draft, List<SchoolClass> classes, String forClass) {
    NavigableSet<String> named = new TreeSet<>(draft.classes());
    if (named.contains(forClass)) {
      return forClass;
    }
    if (named.size() > 1 || classes.stream().map(SchoolClass::name).anyMatch(named::contains)) {
      throw Refusal.invalid(
          "file", "grid.other_class", FileText.shorten(String.join(", ", named), 100), forClass);
    }
    draft.remark("grid.taken_for", named.first(), forClass);
    return named.first();
  }

  /** The classes of which it says something. */
  public Set<String> classes() {
    return draft.classes();
  }

  /** What was left out. */
  public List<Message> remarks() {
    return draft.remarks();
  }

  /** The text and the other tables around the plan. Empty if there is only a title. */
  public String prose() {
    return prose;
  }

  /**
   * Every day that it would change, in the order of the class list.
   *
   * @param despiteDaysOff whether its lessons are held even on a holiday or a closed day
   */
  public List<DayChange> changes(Timetables timetables, boolean despiteDaysOff) {
    Set<String> missing = new HashSet<>(classes());
    List<DayChange> changes = new ArrayList<>();
    for (SchoolClass each : timetables.classes()) {
      String name = each.name();
      if (missing.remove(name)) {
        Map<DayOfWeek, Day> week = week(name, timetables);
        if (!week.isEmpty()) {
          changes.addAll(DayChange.between(name, timetables.week(name), week));
        }
        Map<LocalDate, Day> stored = timetables.changes(name);
        for (var dated : dates(name, timetables).tailMap(today).entrySet()) {
          LocalDate date = dated.getKey();
          ClosedDay closed = timetables.closedDay(name, date);
          Day after = dated.getValue();
          if (despiteDaysOff && !after.lessons().isBlank() && closed.overrides(after)) {
            after = after.withDespite(closed.ids());
          }
          if (!after.equals(stored.get(date))) {
            Day before = stored.getOrDefault(date, usual(name, week, date, timetables));
            changes.add(new DayChange(name, date, before, after, closed));
          }
        }
        for (LocalDate date : timetables.leftOver(name, draft.plannedDates(name))) {
          changes.add(timetables.change(name, date, Day.BLANK));
        }
      }
    }
    if (!missing.isEmpty()) {
      throw Refusal.of(Refusal.Code.CONFLICT, "school.unknown_class", Collections.min(missing));
    }
    return changes;
  }

  /** The days whose lessons students get only if they are confirmed, stored already or not. */
  public List<DayChange> onDaysOff(Timetables timetables) {
    Set<DayChange> unconfirmed = Set.copyOf(changes(timetables, /* despiteDaysOff= */ false));
    return changes(timetables, /* despiteDaysOff= */ true).stream()
        .filter(change -> !unconfirmed.contains(change))
        .toList();
  }

  /** All of it or none, as one write. */
  public Write<List<DayChange>> importInto(SchoolId school, boolean despiteDaysOff) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "timetable.imported",
        change -> {
          Timetables timetables = Timetables.of(change);
          List<DayChange> changes = changes(timetables, despiteDaysOff);
          timetables.store(
              change.tx(),
              changes,
              name -> new DaySave.Plan(draft.plannedDates(name), List.of(), List.of()));
          change.audit(
              changes.stream()
                  .map(DayChange::className)
                  .distinct()
                  .collect(
                      Collectors.joining(", ", "", despiteDaysOff ? ", despite days off" : "")));
          return changes;
        });
  }

  /**
   * All seven days, or none if it gives no usual week. The week is replaced whole, except for any
   * field of which the file gives nothing.
   */
  public Map<DayOfWeek, Day> week(String className, Timetables timetables) {
    Map<DayOfWeek, DayDraft> given = draft.week(className);
    boolean givesLessons = given.values().stream().anyMatch(DayDraft::hasLessons);
    Map<DayOfWeek, Day> week = new EnumMap<>(DayOfWeek.class);
    if (givesLessons || given.values().stream().anyMatch(day -> !day.isEmpty())) {
      Set<DayField> fields = draft.fieldsInWeeks();
      for (DayOfWeek weekday : DayOfWeek.values()) {
        Day old = timetables.week(className).getOrDefault(weekday, Day.BLANK);
        DayDraft day = given.getOrDefault(weekday, new DayDraft(SheetCell.EMPTY));
        fields.forEach(day::states);
        week.put(weekday, day.toDay(old, givesLessons ? "" : old.lessons()));
      }
    }
    return week;
  }

  /** Each date as it would be stored, with those of a grid that have passed or would not change. */
  public SortedMap<LocalDate, Day> dates(String className, Timetables timetables) {
    Map<DayOfWeek, Day> week = week(className, timetables);
    Map<LocalDate, Day> stored = timetables.changes(className);
    List<LocalDate> planned = draft.plannedDates(className);
    SortedMap<LocalDate, Day> days = new TreeMap<>();
    for (var dated : draft.dates(className).entrySet()) {
      LocalDate date = dated.getKey();
      DayDraft given = dated.getValue();
      Day usual = usual(className, week, date, timetables);
      Day before = stored.getOrDefault(date, usual);
      // Nothing of a plan outlives its revision. A table without lessons only adds to it.
      Day earlier =
          timetables
              .saves()
              .beforeRevised(className, date, planned)
              .filter(any -> given.hasLessons())
              .orElse(before);
      Day kept = earlier.noSchool() || earlier.equals(Day.BLANK) ? usual : earlier;
      Day after = given.toDay(kept, (given.lastPeriod() == 0 ? kept : usual).lessons());
      if (after.equals(Day.BLANK)) {
        throw given.first().refusal("timetable.says_nothing");
      }
      ClosedDay closed = timetables.closedDay(className, date);
      days.put(date, after.withDespite(closed.waived(before, given.despite())));
    }
    return days;
  }

  /** Next year's class has no usual week yet. */
  private static Day usual(
      String className, Map<DayOfWeek, Day> given, LocalDate date, Timetables timetables) {
    Map<DayOfWeek, Day> week = given.isEmpty() ? timetables.week(className) : given;
    return timetables.isInForceOn(date)
        ? week.getOrDefault(date.getDayOfWeek(), Day.BLANK)
        : Day.BLANK;
  }
}
