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
    LocalDate date = LocalDate.parse(card.key().substring(KEY_PREFIX.length()));
    Day day = calendar.on(date);
    if (day instanceof Day.Closed closed) {
      return Sets.union(own, terms(closed.closure()));
    }
    Timetable.Day plan = planOf(day);
    var terms = new HashSet<>(Sets.union(own, termsBesideLessons(date)));
    terms.addAll(renderedTerms.apply(Original.of(plan)));
    terms.addAll(plan.notes().isBlank() ? Set.of() : GeneralWords.NOTES);
    return terms;
  }

  /** Things due and a home time have the words that ask for them. Not every note is homework. */
  Set<Integer> termsBesideLessons(LocalDate date) {
    Timetable.Day plan = planOf(calendar.on(date));
    var terms = new HashSet<>(Terms.tellingAsWritten(plan.due() + "\n" + plan.notes()));
    terms.addAll(renderedTerms.apply(Original.ofDueAndNotes(plan)));
    terms.addAll(plan.due().isBlank() ? Set.of() : GeneralWords.DUE);
    terms.addAll(plan.ends() == null ? Set.of() : GeneralWords.HOME_TIME);
    return terms;
  }

  /** What students are told of the plan. A day that it calls off keeps things due and notes. */
  public static Timetable.Day planOf(Day day) {
    if (day instanceof Day.Cancelled off) {
      return new Timetable.Day("", "", off.plan().due(), null, off.plan().notes(), true, List.of());
    }
    return day instanceof Day.AtSchool school ? school.plan() : Timetable.Day.BLANK;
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

  /**
   * The next days off, and then the next days that have a plan of their own. Each kind has the
   * limit to itself, since most days may be planned. Holidays count only when they are near.
   */
  List<Notice> exceptions(int limit) {
    Stream<LocalDate> planned =
        calendar.timetable().changes().keySet().stream().filter(day -> !day.isBefore(today));
    Stream<LocalDate> off =
        Stream.concat(
            calendar.closuresFrom(today).keySet().stream(),
            holidays().filter(day -> day.isBefore(today.plusDays(NEAR_HOLIDAY_DAYS))));
    return on(Stream.concat(off.sorted().limit(limit), planned.sorted().limit(limit)).distinct());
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
    Timetable.Day plan = planOf(day);
    if (day instanceof Day.AtSchool && plan.isBlank()) {
      return Optional.empty();
    } else if (day instanceof Day.AtSchool || day instanceof Day.Cancelled) {
      String written = plan.lessons() + plan.bring() + plan.due() + plan.notes();
      return Optional.of(planned(date, plan, CardLabels.suiting(written)));
    } else if (day instanceof Day.Closed closed) {
      String reason = closed.closure().reason();
      CardLabels labels = CardLabels.suiting(reason);
      return Optional.of(dayOff(date, labels.of("day-off") + "\n" + reason, labels));
    }
    String why =
        day instanceof Day.OnHoliday off
            ? ("祝日（" + off.reason(Language.JAPANESE) + "）のため、学校は休みです。\n")
                + ("No school: national holiday (" + off.reason(Language.ENGLISH) + ").")
            : "週末のため、通常の授業はありません。\nNo usual lessons: it is the weekend.";
    return Optional.of(dayOff(date, why, CardLabels.BOTH));
  }

  /** For a school day, or one that its plan calls off. The plan may be a translation. */
  public Notice planned(LocalDate date, Timetable.Day plan, CardLabels labels) {
    List<String> lines = labels.lines(plan);
    if (!(calendar.on(date) instanceof Day.AtSchool school)) {
      lines.add(0, labels.of("day-off"));
      return dayOff(date, String.join("\n", lines), labels);
    }
    calendar
        .closureOn(date)
        .ifPresent(closure -> lines.add(0, labels.of("own-plan") + " (" + closure.reason() + ")"));
    String title = labels.of(school.changed() ? "changed-timetable" : "timetable");
    return card(date, title + " " + date, lines, date, date);
  }

  /** On a day of a closure, the card stands for the whole closure. */
  public Notice dayOff(LocalDate date, String why, CardLabels labels) {
    var lines = new ArrayList<>(List.of(why));
    LocalDate first = date;
    LocalDate last = date;
    if (calendar.on(date) instanceof Day.Closed closed) {
      first = closed.closure().firstDay();
      last = closed.closure().lastDay();
      calendar
          .schoolDaysDespite(closed.closure(), today)
          .forEach(day -> lines.add(labels.line("except", day)));
    }
    calendar.nextSchoolDay(date).ifPresent(day -> lines.add(labels.line("back", day)));
    String days = first.equals(last) ? first.toString() : first + " – " + last;
    return card(date, labels.of("no-school") + " " + days, lines, first, last);
  }

  private static Notice card(
      LocalDate date, String title, List<String> lines, LocalDate first, LocalDate last) {
    return NoticeContent.of(title, String.join("\n", lines).stripLeading())
        .on(first, last)
        .notice(KEY_PREFIX + date);
  }
}
