package org.asunani.staff.use;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.asunani.day.SchoolCalendar;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.notice.Timetable;
import org.asunani.school.SchoolClass;
import org.asunani.staff.base.tenant.School;
import org.jspecify.annotations.Nullable;

/**
 * Where a school has gone quiet. It is measured in school days, so a holiday silences nobody.
 *
 * @param silent the names of the classes that have neither opened their page nor had an answer for
 *     a while
 * @param lastUse the last day on which any of those was used
 * @param lastNotice the last day on which a notice was added or changed
 */
public record Inactivity(
    School school,
    int classes,
    List<String> silent,
    @Nullable LocalDate lastUse,
    boolean stale,
    @Nullable LocalDate lastNotice) {
  public static final int SILENT_SCHOOL_DAYS = 10;
  public static final int STALE_SCHOOL_DAYS = 20;

  /** Enough to find those days beyond the longest break. */
  private static final int DAYS_SEARCHED = 200;

  /** Round trips of one size repeat one text, so the driver has the server keep its plans. */
  private static final int SCHOOLS_AT_ONCE = 20;

  private static final String CLASSES =
      """
      SELECT name, year_group, max(used.day) AS last_use,
             min(coalesce(starts_at, link.created_at)) AS first_link
      FROM school_class class
      LEFT JOIN class_link link
        ON (link.school_id, class_name) = (class.school_id, name) AND NOT preview
      CROSS JOIN unnest('{answered,opened}'::text[]) sign
      LEFT JOIN LATERAL (SELECT day FROM use_day
                         WHERE (school_id, link_id, kind) = (link.school_id, link.id, sign)
                         ORDER BY day DESC LIMIT 1) used ON true
      WHERE class.school_id = ? AND retired_at IS NULL
      GROUP BY name, year_group ORDER BY length(name), name
      """;
  private static final String DATES =
      """
      SELECT created_at AS created, (SELECT max(updated_at) FROM notice WHERE school_id = ?) AS last_notice,
             coalesce(loads_counted_from, created_at) AS counted_from
      FROM school, deployment WHERE school_id = ?
      """;

  private record OfClass(
      SchoolClass schoolClass, @Nullable LocalDate lastUse, @Nullable Instant firstLink) {}

  private record Dates(Instant created, @Nullable Instant lastNotice, Instant countedFrom) {}

  /**
   * For each open school. It enters each in turn, so that no policy has to show notices across
   * schools.
   */
  static List<Inactivity> ofAll(Tx tx, Instant now) {
    List<Inactivity> all = new ArrayList<>();
    for (List<School> some : Lists.partition(School.all(tx), SCHOOLS_AT_ONCE)) {
      List<Supplier<Inactivity>> queued =
          some.stream().map(school -> later(tx, school, now)).toList();
      queued.forEach(each -> all.add(each.get()));
    }
    return all;
  }

  private static Supplier<Inactivity> later(Tx tx, School school, Instant now) {
    LocalDate today = school.today(now);
    tx.enterSchool(school.id());
    var calendar = SchoolCalendar.later(tx, school.id(), today.minusDays(DAYS_SEARCHED));
    var classes = tx.later(CLASSES, Row.into(OfClass.class), school.id());
    var dates = tx.later(DATES, Row.into(Dates.class), school.id(), school.id());
    return () -> of(school, today, calendar.get(), classes.get(), dates.get().get(0));
  }

  private static Inactivity of(
      School school, LocalDate today, SchoolCalendar calendar, List<OfClass> classes, Dates dates) {
    List<String> silent = new ArrayList<>();
    LocalDate lastUse = null;
    for (OfClass each : classes) {
      LocalDate last = each.lastUse();
      Instant couldOpen = each.firstLink() == null ? dates.created() : each.firstLink();
      LocalDate since = last == null ? school.today(couldOpen) : last;
      // Before loads were counted, a class may have read its page every day.
      since = Comparators.max(since, school.today(dates.countedFrom()));
      SchoolCalendar own = calendar.of(each.schoolClass(), Timetable.EMPTY);
      if (havePassed(SILENT_SCHOOL_DAYS, own, since, today)) {
        silent.add(each.schoolClass().name());
        if (last != null && (lastUse == null || last.isAfter(lastUse))) {
          lastUse = last;
        }
      }
    }
    LocalDate lastNotice = dates.lastNotice() == null ? null : school.today(dates.lastNotice());
    LocalDate since = lastNotice == null ? school.today(dates.created()) : lastNotice;
    boolean stale = havePassed(STALE_SCHOOL_DAYS, calendar, since, today);
    return new Inactivity(school, classes.size(), silent, lastUse, stale, lastNotice);
  }

  /** Whether so many whole school days lie between the two. */
  private static boolean havePassed(
      int schoolDays, SchoolCalendar calendar, LocalDate since, LocalDate today) {
    LocalDate from = Comparators.max(since.plusDays(1), today.minusDays(DAYS_SEARCHED));
    return from.isBefore(today)
        && from.datesUntil(today).filter(calendar::isSchoolDay).limit(schoolDays).count()
            == schoolDays;
  }
}
