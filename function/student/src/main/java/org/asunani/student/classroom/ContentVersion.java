package org.asunani.student.classroom;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;

/**
 * All that a school's content depends on.
 *
 * @param number the school's {@code content_version}
 */
record ContentVersion(SchoolId school, String number, ZoneId zone, String country, LocalDate day) {
  static ContentVersion read(Tx tx, SchoolId school, Instant now) {
    return tx.one(
        "SELECT content_version::text, zone, country FROM school WHERE school_id = ?",
        row -> read(row, school, now),
        school);
  }

  /** From a row of the school table. */
  static ContentVersion read(Row row, SchoolId school, Instant now) {
    ZoneId zone = ZoneId.of(row.text("zone"));
    return new ContentVersion(
        school,
        row.text("content_version"),
        zone,
        row.text("country"),
        LocalDate.ofInstant(now, zone));
  }

  /** What was read on an earlier day still serves, since each request hides what has ended. */
  boolean serves(ContentVersion wanted) {
    return number.equals(wanted.number)
        && zone.equals(wanted.zone)
        && country.equals(wanted.country)
        && !day.isAfter(wanted.day);
  }
}
