package org.asunani.student.classroom;

import java.util.List;
import java.util.Map;
import org.asunani.day.Holidays;
import org.asunani.notice.Timetable;
import org.asunani.privacy.Masker;
import org.asunani.student.search.SchoolNotices;
import org.jspecify.annotations.Nullable;

/** All that a school tells its students, for every class. */
record SchoolContent(
    Edition edition,
    SchoolNotices notices,
    Map<Timetable.Owner, Timetable> timetables,
    List<String> names,
    Masker masker,
    long bytes) {
  private static final int BYTES_PER_SMALL_ROW = 500;

  static SchoolContent of(SchoolText text, @Nullable SchoolContent before) {
    Edition edition = text.edition();
    SchoolNotices notices = text.before().with(text.versions(), text.changed());
    Holidays.prepare(edition.country(), edition.day().getYear());
    Masker masker =
        before != null
                && before.names.equals(text.names())
                && before.edition.country().equals(edition.country())
            ? before.masker
            : new Masker(edition.country(), text.names());
    long smallRows =
        text.names().size()
            + text.timetables().values().stream()
                .mapToLong(t -> t.week().size() + t.changes().size())
                .sum();
    return new SchoolContent(
        edition,
        notices,
        text.timetables(),
        text.names(),
        masker,
        notices.bytes() + smallRows * BYTES_PER_SMALL_ROW);
  }

  Masking masking() {
    return new Masking(masker, edition.version() + edition.country());
  }
}
