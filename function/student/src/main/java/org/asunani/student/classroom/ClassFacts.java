package org.asunani.student.classroom;

import java.time.Instant;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.asunani.day.SchoolCalendar;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.link.LiveLink;
import org.asunani.notice.Timetable;
import org.asunani.notice.Visibility;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolYear;
import org.asunani.student.search.ClassNotices;
import org.jspecify.annotations.Nullable;

/**
 * What a classroom needs beside its school's index. It is cached under the class's view, so all of
 * it must come from rows that {@code class_view} covers.
 */
public record ClassFacts(
    String schoolName,
    Visibility.Reader reader,
    boolean usesModel,
    int retentionDays,
    List<String> languages,
    String helplinesVersion,
    ContentVersion version,
    SchoolCalendar calendar) {
  private static final String OF_A_LIVE_LINK =
      """
      SELECT school.name, zone, country, uses_model, retention_days, content_version::text,
             languages, class_name, year_group, school_year, year_end, started_year,
             country || helplines_version AS helplines
      FROM class_link link
      JOIN school USING (school_id)
      JOIN school_class class ON (class.school_id, class.name) = (link.school_id, link.class_name)
      WHERE %s AND link.school_id = ? AND link.id = ?
      """
          .formatted(LiveLink.SQL);

  /** In the round trip of whatever else is queued. Empty if the link is not live. */
  static Supplier<Optional<ClassFacts>> later(Tx tx, ClassLink link, Instant now) {
    // The school's own date is not known yet, and is at most a day behind.
    LocalDate yesterday = LocalDate.ofInstant(now, ZoneOffset.UTC).minusDays(1);
    // Queued first, so it has been read by the time that a row needs it.
    Supplier<SchoolCalendar> calendar =
        SchoolCalendar.later(tx, link.school(), ClassNotices.firstKnownDay(yesterday));
    Supplier<List<ClassFacts>> rows =
        tx.later(
            OF_A_LIVE_LINK,
            row -> read(row, link, calendar.get(), now),
            now,
            link.school(),
            link.id());
    return () -> rows.get().stream().findFirst();
  }

  private static ClassFacts read(Row row, ClassLink link, SchoolCalendar calendar, Instant now) {
    ContentVersion version = ContentVersion.read(row, link.school(), now);
    return new ClassFacts(
        row.text("name"),
        new Visibility.Reader(
            new SchoolClass(row.text("class_name"), row.textOrNull("year_group")),
            schoolYear(row, version)),
        row.bool("uses_model"),
        row.integer("retention_days"),
        row.texts("languages"),
        row.text("helplines"),
        version,
        calendar);
  }

  /** Previews, and links from before there were years, have none of their own. */
  private static LocalDate schoolYear(Row row, ContentVersion version) {
    MonthDay end = SchoolYear.end(row.textOrNull("year_end"), version.country());
    SchoolYear inForce = SchoolYear.inForce(version.day(), end, row.dateOrNull("started_year"));
    return Objects.requireNonNullElse(row.dateOrNull("school_year"), inForce.firstDay());
  }

  Classroom classroom(
      SchoolIndexes.Cached cached, IndexLayer layer, @Nullable String view, Instant now) {
    SchoolContent content = cached.content();
    var owner = new Timetable.Owner(reader.schoolClass().name(), reader.schoolYear());
    Timetable timetable = content.timetables().getOrDefault(owner, Timetable.EMPTY);
    return new Classroom(
        this,
        layer == IndexLayer.SEARCH
            ? cached.text().seenBy(reader, calendar, timetable, now)
            : content.notices().seenBy(reader, calendar, timetable, now),
        content.masker(),
        view);
  }
}
