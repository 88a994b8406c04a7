package org.asunani.staff.calendar.week;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Change;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.calendar.timetable.DayChange;
import org.asunani.staff.calendar.timetable.DaySave;
import org.asunani.staff.calendar.timetable.DaySaves;

/** Saves a class's days, and undoes that. */
record WeekWrites(SchoolId school, String className) {
  /** Returns the days that it stored. */
  Write<List<DayChange>> save(Map<LocalDate, Day> typed, DaySave.Plan plan) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "timetable.day_changed",
        change -> {
          ClassWeeks weeks = weeks(change);
          List<DayChange> changes = new ArrayList<>();
          typed.forEach(
              (date, day) ->
                  weeks.typed(date, day, plan.dates().contains(date)).ifPresent(changes::add));
          weeks.timetables().store(change.tx(), changes, name -> plan);
          change.audit(
              weeks.name() + changes.stream().map(WeekWrites::describe).collect(joining()));
          return changes;
        });
  }

  /** Undoes the save with this {@link Fingerprint}, unless its days have been saved since. */
  Write<DaySave> undo(String fingerprint) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "timetable.day_restored",
        change -> {
          ClassWeeks weeks = weeks(change);
          DaySaves saves = weeks.timetables().saves();
          DaySave save =
              saves.of(weeks.name()).stream()
                  .filter(each -> Fingerprint.of(each).equals(fingerprint))
                  .filter(
                      it ->
                          saves.latest(weeks.name(), it.before().keySet()).equals(Optional.of(it)))
                  .findFirst()
                  .orElseThrow(() -> Refusal.of(Refusal.Code.CONFLICT, "week.saved_since"));
          weeks.timetables().undo(change.tx(), weeks.name(), save);
          change.audit(weeks.name() + " " + save.before().keySet());
          return save;
        });
  }

  ClassWeeks weeks(Change change) {
    return ClassWeeks.read(change.tx(), school, className, change.now());
  }

  private static String describe(DayChange day) {
    return " " + day.when() + (day.closed().isWaivedBy(day.after()) ? ", despite a closure" : "");
  }
}
