package org.asunani.day;

import static java.util.Comparator.comparing;

import com.google.common.collect.Comparators;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.notice.Timetable;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.jspecify.annotations.Nullable;

/**
 * Says what each day is, for a school as a whole or, after {@link #of}, for one of its classes.
 *
 * <p>It holds every closure that it was given, but heeds only those that close whom it speaks for.
 */
public final class SchoolCalendar {
  /** Longer than any one closure, with the days off around it. */
  private static final int SEARCHED_DAYS = 400;

  /** Of two on one day, the shorter says more: a typhoon in the summer holidays. */
  private static final Comparator<Closure> MOST_TELLING =
      comparing(
              (Closure closure) -> closure.lastDay().toEpochDay() - closure.firstDay().toEpochDay())
          .thenComparing(Closure::closesWholeSchool)
          .thenComparing(Closure::ofBoard)
          .thenComparing(Closure::reason);

  private final String country;
  private final List<Closure> closures;
  private final Set<LocalDate> openDays;
  private final @Nullable SchoolClass schoolClass;
  private final Timetable timetable;

  /**
   * For the school as a whole.
   *
   * @param openDays national holidays on which the school is open
   */
  public SchoolCalendar(String country, List<Closure> closures, Set<LocalDate> openDays) {
    this(country, closures, openDays, null, Timetable.EMPTY);
  }

  private SchoolCalendar(
      String country,
      List<Closure> closures,
      Set<LocalDate> openDays,
      @Nullable SchoolClass schoolClass,
      Timetable timetable) {
    this.country = country;
    this.closures = closures;
    this.openDays = openDays;
    this.schoolClass = schoolClass;
    this.timetable = timetable;
  }

  /** Of a school with no closures, which keeps every holiday. */
  public static SchoolCalendar national(String country) {
    return new SchoolCalendar(country, List.of(), Set.of());
  }

  /** Right from this day on. The transaction must have entered the school. */
  public static SchoolCalendar read(Tx tx, SchoolId school, LocalDate from) {
    return later(tx, school, from).get();
  }

  /** Like {@link #read}, in the round trip of whatever else is queued: see {@link Tx#later}. */
  public static Supplier<SchoolCalendar> later(Tx tx, SchoolId school, LocalDate from) {
    record Place(String country, List<String> openDays) {}
    Supplier<List<Place>> places =
        tx.later(
            """
            SELECT country, ARRAY(SELECT to_char(day, 'YYYY-MM-DD') FROM open_day
                                  WHERE school_id = school.school_id AND day >= ?) AS open_days
            FROM school WHERE school_id = ?
            """,
            row -> new Place(row.text("country"), row.texts("open_days")),
            from,
            school);
    Supplier<List<Closure>> closures =
        tx.later(
            """
            SELECT id, school_id, class_name, year_group, first_day, last_day, reason FROM closure
            WHERE (school_id = ? OR school_id IS NULL) AND last_day >= ? AND NOT lapsed
            """,
            Closure::read,
            school,
            from);
    return () -> {
      Place place = places.get().get(0);
      return new SchoolCalendar(
          place.country(),
          closures.get(),
          place.openDays().stream().map(LocalDate::parse).collect(Collectors.toSet()));
    };
  }

  /** The same calendar, for one class. */
  public SchoolCalendar of(SchoolClass schoolClass, Timetable timetable) {
    return new SchoolCalendar(country, closures, openDays, schoolClass, timetable);
  }

  /**
   * A closure or a holiday beats the plan for a date, unless a teacher made the plan despite it.
   * That plan beats the usual week.
   */
  public Day on(LocalDate date) {
    Optional<Closure> closure = closureOn(date);
    if (closure.isPresent() && !isWaived(closure.get().id(), date)) {
      return new Day.Closed(closure.get());
    }
    Timetable.Day planned = timetable.changes().get(date);
    Optional<Holiday> holiday = holidayOn(date);
    if (holiday.isPresent() && !isWaived(Holiday.ID, date)) {
      return new Day.OnHoliday(holiday.get());
    }
    boolean weekend = date.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) > 0;
    Timetable.Day usual = timetable.week().getOrDefault(date.getDayOfWeek(), Timetable.Day.BLANK);
    if (planned == null) {
      boolean openHoliday = openDays.contains(date) && Holidays.on(country, date).isPresent();
      return weekend && usual.lessons().isBlank() && !openHoliday
          ? new Day.Weekend()
          : new Day.AtSchool(usual, false);
    }
    // Emptying a Saturday's plan is another way to call it off.
    if (planned.noSchool() || (weekend && !planned.expectsStudents())) {
      return new Day.Cancelled(planned);
    }
    boolean asUsual =
        planned.lessons().equals(usual.lessons()) && planned.bring().equals(usual.bring());
    return new Day.AtSchool(planned, !asUsual);
  }

  /** The national holiday of that day, unless the school is open on it. */
  public Optional<Holiday> holidayOn(LocalDate date) {
    return Holidays.on(country, date).filter(holiday -> !openDays.contains(date));
  }

  /** The closure that covers this day, even if the class has school despite it. */
  public Optional<Closure> closureOn(LocalDate date) {
    return closuresOn(date).stream().findFirst();
  }

  /** All that cover this day. One that gives the class the day off comes first. */
  public List<Closure> closuresOn(LocalDate date) {
    return closures.stream()
        .filter(each -> each.includes(date) && heeds(each))
        .sorted(comparing((Closure each) -> isWaived(each.id(), date)).thenComparing(MOST_TELLING))
        .toList();
  }

  private boolean isWaived(UUID dayOff, LocalDate date) {
    Timetable.Day change = timetable.changes().get(date);
    return change != null && change.despite().contains(dayOff);
  }

  public boolean isSchoolDay(LocalDate date) {
    return on(date) instanceof Day.AtSchool;
  }

  /** The first school day after this one. Empty if there is none in the next 400 days. */
  public Optional<LocalDate> nextSchoolDay(LocalDate after) {
    for (int days = 1; days <= SEARCHED_DAYS; days++) {
      if (isSchoolDay(after.plusDays(days))) {
        return Optional.of(after.plusDays(days));
      }
    }
    return Optional.empty();
  }

  /**
   * Each closure that is the reason for a day off from this day on, with the first such day.
   * Earliest first.
   */
  public NavigableMap<LocalDate, Closure> closuresFrom(LocalDate from) {
    return firstDays(from, (day, closure) -> on(day).equals(new Day.Closed(closure)));
  }

  /**
   * Like {@link #closuresFrom}, but the days on which the class has school despite it count too.
   */
  public NavigableMap<LocalDate, Closure> announcedFrom(LocalDate from) {
    return firstDays(from, (day, closure) -> closureOn(day).equals(Optional.of(closure)));
  }

  private NavigableMap<LocalDate, Closure> firstDays(
      LocalDate from, BiPredicate<LocalDate, Closure> counts) {
    var found = new TreeMap<LocalDate, Closure>();
    for (Closure closure : closures) {
      if (heeds(closure) && !closure.lastDay().isBefore(from)) {
        Comparators.max(from, closure.firstDay())
            .datesUntil(closure.lastDay().plusDays(1))
            .filter(day -> counts.test(day, closure))
            .findFirst()
            .ifPresent(day -> found.put(day, closure));
      }
    }
    return found;
  }

  /** The closure's days, from this one on, on which a one-day change gives school all the same. */
  public Stream<LocalDate> schoolDaysDespite(Closure closure, LocalDate from) {
    return timetable.changes().keySet().stream()
        .filter(day -> closure.includes(day) && !day.isBefore(from) && isSchoolDay(day))
        .sorted();
  }

  /** The national holidays in the year from this day, whether or not they are days off. */
  public List<Holiday> holidaysFrom(LocalDate from) {
    LocalDate end = from.plusYears(1);
    return Stream.of(from, end)
        .flatMap(day -> Holidays.in(country, day.getYear()).stream())
        .filter(holiday -> !holiday.date().isBefore(from) && holiday.date().isBefore(end))
        .toList();
  }

  public Timetable timetable() {
    return timetable;
  }

  private boolean heeds(Closure closure) {
    return schoolClass == null ? closure.closesWholeSchool() : closure.closes(schoolClass);
  }
}
