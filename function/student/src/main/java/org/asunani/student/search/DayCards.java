package org.asunani.student.search;

import com.google.common.collect.Sets;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.asunani.day.Closure;
import org.asunani.day.Day;
import org.asunani.day.Holiday;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.notice.Timetable;
import org.asunani.rendering.Original;
import org.asunani.text.Folding;
import org.asunani.text.Language;

/** A class's days in the shape of notices, so that they can be found and cited. */
record DayCards(
    SchoolCalendar calendar, LocalDate today, Function<Original, Set<Integer>> renderedTerms) {
  private static final String KEY_PREFIX = "timetable:";

  private static final int YEARS_AHEAD = 10;
  private static final int NEAR_HOLIDAY_DAYS = 14;

  Optional<Notice> find(String key) {
    return dateOf(key).flatMap(this::on);
  }

  static Optional<LocalDate> dateOf(String key) {
    if (!key.startsWith(KEY_PREFIX)) {
      return Optional.empty();
    }
    try {
      return Optional.of(LocalDate.parse(key.substring(KEY_PREFIX.length())));
    } catch (DateTimeParseException notADay) {
      return Optional.empty();
    }
  }

  /** The telling terms of one of these cards, and of the renderings of what the teacher wrote. */
  Set<Integer> terms(Notice card) {
    Set<Integer> own = Terms.tellingAsWritten(card.title() + "\n" + card.body());
    Day day = calendar.on(LocalDate.parse(card.key().substring(KEY_PREFIX.length())));
    if (day instanceof Day.AtSchool school) {
      return Sets.union(own, renderedTerms.apply(Original.of(school.plan())));
    }
    return day instanceof Day.Closed closed ? Sets.union(own, terms(closed.closure())) : own;
  }

  Set<Integer> terms(Closure closure) {
    return Sets.union(
        Terms.tellingAsWritten(closure.reason()), renderedTerms.apply(Original.of(closure)));
  }

  /** Those worth telling: no ordinary weekend, and one for all the days of a closure. */
  List<Notice> on(Stream<LocalDate> dates) {
    var told = new HashSet<Day>(List.of(new Day.Weekend()));
    var cards = new ArrayList<Notice>();
    for (LocalDate date : dates.toList()) {
      Day day = calendar.on(date);
      if (day instanceof Day.AtSchool || day instanceof Day.Cancelled || told.add(day)) {
        on(date).ifPresent(cards::add);
      }
    }
    return cards;
  }

  /** The seven days from today, and the next school day however far off it is. */
  List<Notice> week() {
    Timetable timetable = calendar.timetable();
    if (timetable.week().isEmpty() && timetable.changes().isEmpty()) {
      return List.of();
    }
    return on(
        Stream.concat(today.datesUntil(today.plusWeeks(1)), calendar.nextSchoolDay(today).stream())
            .distinct());
  }

  /** The next days that differ from the usual week. Holidays count only when they are near. */
  List<Notice> exceptions(int limit) {
    return on(
        Stream.of(
                calendar.timetable().changes().keySet().stream()
                    .filter(day -> !day.isBefore(today)),
                calendar.closuresFrom(today).keySet().stream(),
                holidays().filter(day -> day.isBefore(today.plusDays(NEAR_HOLIDAY_DAYS))))
            .flatMap(days -> days)
            .distinct()
            .sorted()
            .limit(limit));
  }

  /** Those of the coming year that are days off. */
  Stream<LocalDate> holidays() {
    return calendar.holidaysFrom(today).stream()
        .map(Holiday::date)
        .filter(date -> !calendar.isSchoolDay(date));
  }

  /** Empty for a school day with no plan, and for a day too far off to know. */
  Optional<Notice> on(LocalDate date) {
    if (date.isBefore(ClassNotices.firstKnownDay(today))
        || date.isAfter(today.plusYears(YEARS_AHEAD))) {
      return Optional.empty();
    }
    Day day = calendar.on(date);
    if (day instanceof Day.AtSchool school) {
      return school.plan().isBlank() ? Optional.empty() : Optional.of(lessons(date, school));
    } else if (day instanceof Day.Closed closed) {
      return Optional.of(closed(date, closed.closure()));
    } else if (day instanceof Day.Cancelled) {
      return Optional.of(dayOff(date, Labels.BOTH, Labels.BOTH.noSchool(), date, date));
    }
    String why =
        day instanceof Day.OnHoliday off
            ? ("祝日（" + off.reason(Language.JAPANESE) + "）のため、学校は休みです。\n")
                + ("No school: national holiday (" + off.reason(Language.ENGLISH) + ").")
            : "週末のため、通常の授業はありません。\nNo usual lessons: it is the weekend.";
    return Optional.of(dayOff(date, Labels.BOTH, why, date, date));
  }

  private Notice lessons(LocalDate date, Day.AtSchool day) {
    Timetable.Day plan = day.plan();
    Labels labels = Labels.suiting(plan.lessons() + plan.bring());
    var lines = new ArrayList<String>();
    calendar
        .closureOn(date)
        .ifPresent(closure -> lines.add(labels.despite().replace("{}", closure.reason())));
    lines.addAll(Timetable.numbered(plan.lessons().lines().toList()));
    if (!plan.bring().isBlank()) {
      lines.add(labels.bring() + plan.bring().strip());
    }
    String name = day.changed() ? labels.changed() : labels.usual();
    return card(date, name + " " + date, String.join("\n", lines), date, date);
  }

  private Notice closed(LocalDate date, Closure closure) {
    Labels labels = Labels.suiting(closure.reason());
    var why = new StringBuilder(labels.noSchool()).append('\n').append(closure.reason());
    calendar
        .schoolDaysDespite(closure, today)
        .forEach(day -> why.append('\n').append(labels.except()).append(day));
    return dayOff(date, labels, why.toString(), closure.firstDay(), closure.lastDay());
  }

  private Notice dayOff(
      LocalDate date, Labels labels, String why, LocalDate first, LocalDate last) {
    String days = first.equals(last) ? first.toString() : first + " – " + last;
    String back = calendar.nextSchoolDay(date).map(day -> "\n" + labels.back() + day).orElse("");
    return card(date, labels.dayOff() + " " + days, why + back, first, last);
  }

  private static Notice card(
      LocalDate date, String title, String body, LocalDate first, LocalDate last) {
    return NoticeContent.of(title, body).on(first, last).notice(KEY_PREFIX + date);
  }

  /** The few words of ours around the teacher's. With no words to go by, both languages. */
  private record Labels(
      String usual,
      String changed,
      String bring,
      String dayOff,
      String noSchool,
      String except,
      String back,
      String despite) {
    static final Labels JAPANESE =
        new Labels(
            "時間割",
            "時間割（変更）",
            "持ち物：",
            "休み",
            "学校は休みです。",
            "ただし、この日は登校日です：",
            "休み明けの登校日：",
            "この日は休みのお知らせ（{}）が出ていますが、このクラスは登校日です。");
    static final Labels ENGLISH =
        new Labels(
            "Timetable",
            "Changed timetable",
            "Bring: ",
            "No school",
            "No school.",
            "But there is school on ",
            "Back at school on ",
            "A closure covers this day ({}), but this class has school all the same.");
    static final Labels BOTH =
        new Labels(
            "",
            "",
            "",
            "休み / No school",
            "学校は休みです。 No school.",
            "",
            "休み明けの登校日 / Back at school: ",
            "");

    static Labels suiting(String text) {
      return text.chars().anyMatch(c -> Folding.isJapanese((char) c)) ? JAPANESE : ENGLISH;
    }
  }
}
