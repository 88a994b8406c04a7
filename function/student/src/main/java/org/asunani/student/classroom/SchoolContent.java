package org.asunani.student.classroom;

import java.util.Map;
import org.asunani.day.Holidays;
import org.asunani.notice.Timetable;
import org.asunani.privacy.Masker;
import org.asunani.student.search.SchoolNotices;

/** All that a school tells its students, for every class, ready to be searched. */
record SchoolContent(
    Edition edition,
    SchoolNotices notices,
    Map<Timetable.Owner, Timetable> timetables,
    Masker masker,
    long bytes) {
  private static final int BYTES_PER_SMALL_ROW = 500;

  static SchoolContent index(SchoolText text) {
    Edition edition = text.edition();
    SchoolNotices notices = SchoolNotices.index(text.notices(), text.rendered(), edition.zone());
    Holidays.prepare(edition.country(), edition.day().getYear());
    long smallRows =
        text.names().size()
            + text.timetables().values().stream()
                .mapToLong(t -> t.week().size() + t.changes().size())
                .sum();
    return new SchoolContent(
        edition,
        notices,
        text.timetables(),
        new Masker(edition.country(), text.names()),
        notices.bytes() + smallRows * BYTES_PER_SMALL_ROW);
  }

  Masking masking() {
    return new Masking(masker, edition.version() + edition.country());
  }
}
