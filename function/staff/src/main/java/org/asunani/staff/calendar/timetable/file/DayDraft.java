package org.asunani.staff.calendar.timetable.file;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.asunani.notice.Timetable.Day;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.calendar.timetable.HomeTime;
import org.asunani.staff.calendar.timetable.Timetables;

/** What the file says of one class on one weekday or date. */
final class DayDraft {
  /** In a date's cell, this says that not even the usual things are needed. */
  static final String NOTHING = "(none)";

  private record Lesson(String text, SheetCell cell) {
    Lesson followedBy(Lesson unit) {
      return new Lesson(text + " " + unit.text, cell);
    }
  }

  private final TreeMap<Integer, Lesson> lessons = new TreeMap<>();
  private final SetMultimap<Integer, String> units = LinkedHashMultimap.create();
  private final SetMultimap<DayField, String> texts =
      MultimapBuilder.enumKeys(DayField.class).linkedHashSetValues().build();
  private final Set<LocalTime> ends = new HashSet<>();

  /** These replace what the day had, even if they are empty. */
  private final Set<DayField> stated = EnumSet.noneOf(DayField.class);

  private final Set<String> noteLabels = new HashSet<>();
  private final List<Message> doubts = new ArrayList<>();
  private final Set<String> despite = new HashSet<>();
  private final SheetCell first;
  private boolean whole;
  private boolean noSchool;

  DayDraft(SheetCell first) {
    this.first = first;
  }

  /** Adds a lesson that some of the class have instead of another. False if it is the only one. */
  boolean elective(int period, String text, SheetCell cell) {
    Lesson other = lessons.getOrDefault(period, new Lesson("", cell));
    if (other.text().isEmpty() || text.isEmpty() || !other.cell().sheet().equals(cell.sheet())) {
      lesson(period, text, cell);
      return false;
    }
    if ((" / " + other.text() + " / ").contains(" / " + text + " / ")) {
      return false;
    }
    cell.requireNoFormulaError();
    lessons.remove(period);
    lesson(period, other.text() + " / " + text, cell);
    return true;
  }

  void lesson(int period, String text, SheetCell cell) {
    cell.requireNoFormulaError();
    Lesson other = lessons.putIfAbsent(period, new Lesson(text, cell));
    if (other != null && !other.text().equals(text)) {
      throw cell.refusal("timetable.period_twice", period, other.cell().address());
    }
    if (Timetables.isTooLong(text)) {
      throw tooLong(cell, "timetable.lessons");
    }
  }

  /** All of the day's lessons, so that no usual one is left after them. */
  void lessons(List<String> written, SheetCell cell) {
    List<String> all = written.stream().map(String::strip).toList();
    if (whole && !lessons.values().stream().map(Lesson::text).toList().equals(all)) {
      throw cell.refusal("timetable.needs_period");
    }
    whole = true;
    for (int i = 0; i < all.size(); i++) {
      lesson(i + 1, all.get(i), cell);
    }
  }

  /** The cell that gives this period another lesson. */
  Optional<SheetCell> otherLesson(int period, String text) {
    return Optional.ofNullable(lessons.get(period))
        .filter(other -> !other.text().equals(text))
        .map(Lesson::cell);
  }

  boolean endsOtherThan(LocalTime time) {
    return !ends.isEmpty() && !ends.contains(time);
  }

  /** What the period's lesson is about. */
  void unit(int period, SheetCell cell) {
    units.put(period, cell.phrase());
  }

  /** The plan has a row with this label, so an earlier plan's note under it goes. */
  void replacesNote(String label) {
    noteLabels.add(label + ": ");
  }

  void states(DayField field) {
    stated.add(field);
  }

  Set<DayField> stated() {
    return stated;
  }

  /** Anything but a lesson. A note that is no event keeps its label. */
  void add(DayField field, SheetCell cell, String label) {
    cell.requireNoFormulaError();
    if (cell.isEmpty()) {
      return;
    }
    states(field);
    if (cell.text().equals(NOTHING)) {
      return;
    }
    String labelled =
        label
            + ": "
            + String.join(
                FileText.isJapanese(cell.text()) ? "、" : ", ", cell.text().lines().toList());
    if (field == DayField.ENDS) {
      Optional<LocalTime> time = HomeTime.in(cell.text());
      time.ifPresent(ends::add);
      if (time.isEmpty() || ends.size() > 1) {
        doubts.add(Message.of("grid.unclear_home_time", cell.address(), cell.excerpt()));
      }
      texts.put(
          time.isPresent() && HomeTime.isAllOf(cell.text()) ? field : DayField.ACTIVITY, labelled);
    } else {
      texts.put(field, field.isNote() && field != DayField.EVENTS ? labelled : cell.text());
    }
    if (Timetables.isTooLong(field.isNote() ? notes("") : joined(field))) {
      texts.removeAll(field);
      throw tooLong(cell, field == DayField.BRING ? "timetable.bring" : "grid.cell");
    }
  }

  /** A grid gives the day whole, and may have an event or a day off in place of its lessons. */
  void settle(String className, LocalDate date) {
    whole |= stated.contains(DayField.LESSON);
    List<Lesson> given = List.copyOf(lessons.values());
    List<String> words = given.stream().map(Lesson::text).distinct().toList();
    // A holiday's name may be written downwards, a letter to a period.
    boolean letters = words.stream().allMatch(word -> word.length() == 1);
    String event =
        words.size() == 1
            ? words.get(0)
            : letters ? given.stream().map(Lesson::text).collect(joining()) : "";
    // Some schools are open on their anniversary, but it is no lesson.
    boolean dayOff =
        LessonWords.sayDayOff(
            words.size() == 1 ? given.get(0).cell().text() : event, className, date);
    if (dayOff || event.matches(".*(?:記念日|民の日)")) {
      lessons.clear();
      texts.put(DayField.EVENTS, event);
      texts.putAll(DayField.EVENTS, units.values());
    } else {
      for (var unit : units.entries()) {
        lessons.merge(unit.getKey(), new Lesson(unit.getValue(), first), Lesson::followedBy);
      }
    }
    boolean off =
        dayOff
            || texts.get(DayField.EVENTS).stream()
                .anyMatch(text -> LessonWords.sayDayOff(text, className, date));
    noSchool |= off && whole && !hasLessons();
    if (off && hasLessons()) {
      doubts.add(Message.of("grid.lessons_on_day_off", date));
    }
  }

  /** A template's breaks and home time do not make a day. */
  boolean isEmpty() {
    return !hasLessons()
        && Stream.of(DayField.BRING, DayField.DUE, DayField.HOMEWORK, DayField.EVENTS)
            .noneMatch(texts::containsKey)
        && (whole || ends.isEmpty());
  }

  /** Whether it would take the day's lessons away, and is no day off. */
  boolean lacksLessons() {
    return whole && !noSchool && !hasLessons();
  }

  /** One event may fill the day, in words for a day off that are not known here. */
  boolean mayBeDayOff() {
    return whole && !noSchool && lessons.values().stream().map(Lesson::text).distinct().count() < 2;
  }

  /** What a person should check. */
  List<Message> doubts() {
    return doubts;
  }

  void despite(SheetCell closures) {
    closures.text().lines().map(FileText::fold).forEach(despite::add);
  }

  /** The folded names of the closures despite which the class has school. */
  Set<String> despite() {
    return despite;
  }

  void markNoSchool() {
    noSchool = true;
  }

  int lastPeriod() {
    return lessons.isEmpty() ? 0 : lessons.lastKey();
  }

  boolean hasLessons() {
    return lessons.values().stream().anyMatch(lesson -> !lesson.text().isEmpty());
  }

  /**
   * What the file does not give stays as it is in {@code kept}.
   *
   * @param otherLessons for the periods that a list does not name
   */
  Day toDay(Day kept, String otherLessons) {
    if (noSchool) {
      if (hasLessons()) {
        throw first.refusal("timetable.lessons_and_no_school");
      }
      texts.removeAll(DayField.BREAK);
      return Day.off(notes(""));
    }
    List<String> all = new ArrayList<>(whole ? List.of() : otherLessons.lines().toList());
    all.addAll(Collections.nCopies(Math.max(0, lastPeriod() - all.size()), ""));
    lessons.forEach((period, lesson) -> all.set(period - 1, lesson.text()));
    String text = String.join("\n", all).stripTrailing();
    boolean newNotes = stated.contains(DayField.EVENTS) || stated.contains(DayField.HOMEWORK);
    String notes =
        notes(
            kept.notes()
                .lines()
                .filter(line -> !newNotes && noteLabels.stream().noneMatch(line::startsWith))
                .collect(joining("\n")));
    if (Timetables.isTooLong(text) || Timetables.isTooLong(notes)) {
      throw tooLong(first, Timetables.isTooLong(text) ? "timetable.lessons" : "grid.cell");
    }
    // With more or fewer lessons, the old home time would be wrong.
    boolean keepsEnd =
        !stated.contains(DayField.ENDS) && text.lines().count() == kept.lessons().lines().count();
    return new Day(
        text,
        stated.contains(DayField.BRING) ? joined(DayField.BRING) : kept.bring(),
        stated.contains(DayField.DUE) ? joined(DayField.DUE) : kept.due(),
        keepsEnd ? kept.ends() : ends.size() == 1 ? ends.iterator().next() : null,
        notes,
        /* noSchool= */ false,
        List.of());
  }

  private String joined(DayField field) {
    boolean japanese =
        texts.get(field).stream().anyMatch(text -> text.chars().anyMatch(c -> c >= 'ぁ'));
    return String.join(japanese ? "、" : ", ", texts.get(field));
  }

  /** Events come first. Home times that disagree are all told. */
  private String notes(String kept) {
    Stream<String> added =
        Stream.of(
                DayField.EVENTS,
                DayField.ACTIVITY,
                DayField.BREAK,
                DayField.ENDS,
                DayField.HOMEWORK)
            .filter(field -> field != DayField.ENDS || ends.size() > 1)
            .flatMap(field -> texts.get(field).stream())
            .filter(text -> !("\n" + kept + "\n").contains("\n" + text + "\n"));
    return Stream.concat(Stream.of(kept), added)
        .filter(text -> !text.isEmpty())
        .collect(joining("\n"));
  }

  SheetCell first() {
    return first;
  }

  private static Refusal tooLong(SheetCell cell, String labelKey) {
    return cell.refusal("write.too_long", Message.of(labelKey), Timetables.MAX_CHARS);
  }
}
