package org.asunani.staff.calendar.timetable;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.asunani.notice.Timetable.Day;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.console.Form;
import org.jspecify.annotations.Nullable;

/** Between days and the fields of timetable/grid.jte, which has a column for each day. */
public record GridForm(Form form) {
  private static final int USUAL_PERIODS = 6;

  /** The fields below the lessons. */
  public static final List<String> ROWS = List.of("bring", "due", "ends", "notes");

  /** Empty periods that the grid can show on request. */
  public static final int SPARE_PERIODS = 2;

  /** Such as bring_3 for every Wednesday, or bring_2027-01-20 for that date. */
  public static String name(String field, TemporalAccessor when) {
    return field + "_" + (when instanceof LocalDate ? when : DayOfWeek.from(when).getValue());
  }

  /** How many periods the grid shows, so that no stored, proposed or typed lesson is hidden. */
  public int periods(List<DayChange> days) {
    long most = USUAL_PERIODS;
    for (DayChange day : days) {
      for (String each :
          List.of(day.before().lessons(), day.after().lessons(), lessons(day.when()))) {
        most = Math.max(most, each.lines().count());
      }
    }
    return (int) most;
  }

  /** What a grid's fingerprint is of. */
  public static List<Day> stored(List<DayChange> days) {
    return days.stream().map(DayChange::before).toList();
  }

  /** Whether it is a Saturday or Sunday with nothing in it, which is shown only on request. */
  public boolean isSpare(DayChange day) {
    return DayOfWeek.from(day.when()).compareTo(DayOfWeek.FRIDAY) > 0
        && day.before().equals(Day.BLANK)
        && day.after().equals(Day.BLANK)
        && lessons(day.when()).isEmpty()
        && ROWS.stream().allMatch(field -> form.text(name(field, day.when())).isBlank());
  }

  /** The value of each field, for one side of the columns. */
  public Map<String, String> fields(List<DayChange> days, Function<DayChange, Day> side) {
    Map<String, String> fields = new HashMap<>();
    int periods = periods(days) + SPARE_PERIODS;
    for (DayChange column : days) {
      Day day = side.apply(column);
      TemporalAccessor when = column.when();
      List<String> lessons = day.lessons().lines().toList();
      for (int i = 0; i < periods; i++) {
        fields.put(name("lesson" + (i + 1), when), i < lessons.size() ? lessons.get(i) : "");
      }
      fields.put(name("bring", when), day.bring());
      fields.put(name("due", when), day.due());
      fields.put(name("ends", when), Objects.toString(day.ends(), ""));
      fields.put(name("notes", when), day.notes());
      fields.put(name("off", when), Boolean.toString(day.noSchool()));
      fields.put(
          name("despite", when), column.closed().isWaivedBy(day) ? column.closed().boxValue() : "");
    }
    return fields;
  }

  /** A column that cannot be changed is not sent. */
  public boolean has(TemporalAccessor when) {
    return form.has(name("bring", when));
  }

  public Day read(TemporalAccessor when) {
    String notes = text("notes", when);
    if (form.checked(name("off", when))) {
      return Day.off(notes);
    }
    String lessons = lessons(when);
    if (Timetables.isTooLong(lessons)) {
      throw Refusal.invalid(
          name("lesson1", when),
          "write.too_long",
          Message.of("timetable.lessons"),
          Timetables.MAX_CHARS);
    }
    return new Day(
        lessons,
        text("bring", when),
        text("due", when),
        ends(name("ends", when)),
        notes,
        /* noSchool= */ false,
        form.ids(name("despite", when), ' '));
  }

  /** A line is a period, so an empty one is kept unless it comes last. */
  private String lessons(TemporalAccessor when) {
    List<String> lessons = new ArrayList<>();
    for (int period = 1; form.has(name("lesson" + period, when)); period++) {
      lessons.add(FileText.oneLine(FileText.tidy(form.text(name("lesson" + period, when)))));
    }
    return String.join("\n", lessons).stripTrailing();
  }

  private String text(String field, TemporalAccessor when) {
    return form.optionalText(name(field, when), "timetable." + field, Timetables.MAX_CHARS);
  }

  private @Nullable LocalTime ends(String field) {
    String typed = form.text(field);
    return typed.isBlank()
        ? null
        : HomeTime.in(typed)
            .filter(time -> HomeTime.isAllOf(typed))
            .orElseThrow(
                () -> Refusal.invalid(field, "week.bad_time", FileText.shorten(typed, 30)));
  }
}
