package org.asunani.staff.school;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.asunani.school.SchoolId;
import org.asunani.staff.text.Message;
import org.asunani.staff.write.Refusal;
import org.asunani.staff.write.Typed;

/** A school's entry in the directory. */
public record School(
    SchoolId id,
    String name,
    ZoneId zone,
    String country,
    Plan plan,
    boolean usesModel,
    int retentionDays) {
  public static final String DEFAULT_ZONE = "Asia/Tokyo";
  public static final String DEFAULT_COUNTRY = "JP";
  private static final int DEFAULT_RETENTION_DAYS = 30;

  public School {
    name = Typed.text("name", Message.of("school.name"), name, 200);
    country = Typed.plain(country).toUpperCase(Locale.ROOT);
    if (!Locale.getISOCountries(Locale.IsoCountryCode.PART1_ALPHA2).contains(country)) {
      throw Refusal.invalid("country", "school.bad_country");
    }
  }

  /** A new school in Japan, on the standard plan. */
  public static School of(String id, String name) {
    return of(id, name, DEFAULT_ZONE, DEFAULT_COUNTRY, Plan.STANDARD);
  }

  /** A new school, from what was typed. */
  public static School of(String id, String name, String zone, String country, Plan plan) {
    return new School(
        parseId(id), name, parseZone(zone), country, plan, true, DEFAULT_RETENTION_DAYS);
  }

  public static SchoolId parseId(String typed) {
    return SchoolId.parse(Typed.plain(typed))
        .orElseThrow(() -> Refusal.invalid("id", "school.bad_id"));
  }

  public static int parseRetentionDays(String typed) {
    return Typed.count("retention_days", Message.of("school.retention_days"), typed, 1, 366);
  }

  /** Offsets and abbreviations are left out: Java and PostgreSQL read them differently. */
  public static List<String> zones() {
    return ZoneId.getAvailableZoneIds().stream()
        .filter(zone -> zone.equals("UTC") || (zone.contains("/") && !zone.startsWith("SystemV/")))
        .sorted()
        .toList();
  }

  private static ZoneId parseZone(String typed) {
    return zones().stream()
        .filter(Typed.plain(typed)::equalsIgnoreCase)
        .findFirst()
        .map(ZoneId::of)
        .orElseThrow(() -> Refusal.invalid("zone", "school.bad_zone"));
  }

  /** The school's own date at that moment. */
  public LocalDate today(Instant now) {
    return LocalDate.ofInstant(now, zone);
  }

  public YearMonth month(Instant now) {
    return YearMonth.from(today(now));
  }
}
