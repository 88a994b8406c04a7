package org.asunani.school;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.MonthDay;
import java.time.ZoneId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One year of a school, holidays included: each day belongs to exactly one. */
public record SchoolYear(LocalDate firstDay, LocalDate lastDay) {
  public static SchoolYear containing(LocalDate day, MonthDay yearEnd) {
    int endsIn = day.isAfter(yearEnd.atYear(day.getYear())) ? day.getYear() + 1 : day.getYear();
    return new SchoolYear(yearEnd.atYear(endsIn - 1).plusDays(1), yearEnd.atYear(endsIn));
  }

  /** A day in the break between two of the country's school years. */
  public static MonthDay usualEnd(String country) {
    return switch (country.toUpperCase(Locale.ROOT)) {
      case "JP", "IN" -> MonthDay.of(Month.MARCH, 31);
      case "KR" -> MonthDay.of(Month.FEBRUARY, 29);
      case "TH" -> MonthDay.of(Month.APRIL, 30);
      case "PH" -> MonthDay.of(Month.MAY, 31);
      case "US" -> MonthDay.of(Month.JUNE, 30);
      case "AR", "AU", "BR", "CL", "KE", "MY", "NZ", "PE", "SG", "UY", "ZA" ->
          MonthDay.of(Month.DECEMBER, 31);
      default -> MonthDay.of(Month.JULY, 31);
    };
  }

  /** From the column {@code year_end}. */
  public static MonthDay end(@Nullable String stored, String country) {
    return stored == null ? usualEnd(country) : MonthDay.parse("--" + stored);
  }

  /** The calendar's year, or a later one that was started early. */
  public static SchoolYear inForce(LocalDate today, MonthDay yearEnd, @Nullable LocalDate started) {
    return containing(started != null && started.isAfter(today) ? started : today, yearEnd);
  }

  /** The year that shares the most days with one that began on that day, under another end. */
  public static SchoolYear nearest(LocalDate firstDay, MonthDay yearEnd) {
    return containing(firstDay.plusMonths(6), yearEnd);
  }

  public SchoolYear next() {
    return new SchoolYear(lastDay.plusDays(1), firstDay.plusYears(2).minusDays(1));
  }

  public SchoolYear previous() {
    return new SchoolYear(firstDay.minusYears(1), firstDay.minusDays(1));
  }

  public boolean contains(LocalDate day) {
    return !day.isBefore(firstDay) && !day.isAfter(lastDay);
  }

  public Instant startsAt(ZoneId zone) {
    return firstDay.atStartOfDay(zone).toInstant();
  }

  /** The first moment that is no longer in it. */
  public Instant endsAt(ZoneId zone) {
    return next().startsAt(zone);
  }
}
