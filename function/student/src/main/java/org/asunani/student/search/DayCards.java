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
import org.asunani.day.DayNames;
import org.asunani.day.Holiday;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.notice.Timetable;
import org.asunani.rendering.Original;
import org.asunani.text.Folding;
import org.asunani.text.Language;

/** A class's days in the shape of notices, so that they can be found and cited. */
public record DayCards(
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

  /** Their cards, but none for an ordinary weekend, and only one for all the days of a closure. */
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
      Timetable.Day plan = school.plan();
      List<String> lessons = plan.lessons().lines().toList();
      Labels labels = Labels.suiting(plan.lessons() + plan.bring());
      return plan.isBlank()
          ? Optional.empty()
          : Optional.of(schoolDay(date, school.changed(), lessons, plan.bring(), labels));
    } else if (day instanceof Day.Closed closed) {
      String reason = closed.closure().reason();
      Labels labels = Labels.suiting(reason);
      return Optional.of(dayOff(date, labels.noSchool() + "\n" + reason, labels));
    } else if (day instanceof Day.Cancelled) {
      return Optional.of(dayOff(date, Labels.BOTH.noSchool(), Labels.BOTH));
    }
    String why =
        day instanceof Day.OnHoliday off
            ? ("祝日（" + off.reason(Language.JAPANESE) + "）のため、学校は休みです。\n")
                + ("No school: national holiday (" + off.reason(Language.ENGLISH) + ").")
            : "週末のため、通常の授業はありません。\nNo usual lessons: it is the weekend.";
    return Optional.of(dayOff(date, why, Labels.BOTH));
  }

  /** {@code lessons} has one for each period, blank where the period is free. */
  public Notice schoolDay(
      LocalDate date, boolean changed, List<String> lessons, String bring, Labels labels) {
    var lines = new ArrayList<String>();
    calendar
        .closureOn(date)
        .ifPresent(closure -> lines.add(labels.despite().replace("{}", closure.reason())));
    lines.addAll(Timetable.numbered(lessons));
    if (!bring.isBlank()) {
      lines.add(labels.bring() + bring.strip());
    }
    return card(
        date, (changed ? labels.changed() : labels.usual()) + " " + date, lines, date, date);
  }

  /** On a day of a closure, the card stands for the whole closure. */
  public Notice dayOff(LocalDate date, String why, Labels labels) {
    var lines = new ArrayList<>(List.of(why));
    LocalDate first = date;
    LocalDate last = date;
    if (calendar.on(date) instanceof Day.Closed closed) {
      first = closed.closure().firstDay();
      last = closed.closure().lastDay();
      calendar
          .schoolDaysDespite(closed.closure(), today)
          .forEach(day -> lines.add(labels.except() + day));
    }
    calendar.nextSchoolDay(date).ifPresent(day -> lines.add(labels.back() + day));
    String days = first.equals(last) ? first.toString() : first + " – " + last;
    return card(date, labels.dayOff() + " " + days, lines, first, last);
  }

  private static Notice card(
      LocalDate date, String title, List<String> lines, LocalDate first, LocalDate last) {
    return NoticeContent.of(title, String.join("\n", lines))
        .on(first, last)
        .notice(KEY_PREFIX + date);
  }

  /** The few words of ours around the teacher's. With no words to go by, both languages. */
  public record Labels(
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

    /** For a card in a student's language. */
    public static Labels in(Language language) {
      return new Labels(
          DayNames.of("timetable", language),
          DayNames.of("changed-timetable", language),
          DayNames.of("bring", language) + ": ",
          DayNames.of("no-school", language),
          "",
          DayNames.of("except", language) + ": ",
          DayNames.of("back", language) + ": ",
          DayNames.of("own-plan", language));
    }

    static Labels suiting(String text) {
      return text.chars().anyMatch(c -> Folding.isJapanese((char) c)) ? JAPANESE : ENGLISH;
    }
  }
}
