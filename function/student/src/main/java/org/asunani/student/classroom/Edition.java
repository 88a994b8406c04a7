package org.asunani.student.classroom;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;

/** All that a school's content depends on. */
record Edition(SchoolId school, String version, ZoneId zone, String country, LocalDate day) {
  static Edition read(Tx tx, SchoolId school, Instant now) {
    return tx.one(
        "SELECT content_version::text, zone, country FROM school WHERE school_id = ?",
        row -> read(row, school, now),
        school);
  }

  /** From a row of the school table. */
  static Edition read(Row row, SchoolId school, Instant now) {
    ZoneId zone = ZoneId.of(row.text("zone"));
    return new Edition(
        school,
        row.text("content_version"),
        zone,
        row.text("country"),
        LocalDate.ofInstant(now, zone));
  }

  /** What was read on an earlier day still serves, since each request hides what has ended. */
  boolean serves(Edition wanted) {
    return version.equals(wanted.version)
        && zone.equals(wanted.zone)
        && country.equals(wanted.country)
        && !day.isAfter(wanted.day);
  }
}
