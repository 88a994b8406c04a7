package org.asunani.student.search;

import com.google.common.base.Suppliers;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.asunani.notice.CorrectionCue;
import org.asunani.notice.Notice;
import org.asunani.rendering.Original;
import org.asunani.text.Bytes;
import org.jspecify.annotations.Nullable;

/** One notice with what is read from it alone, which is kept until that notice changes. */
final class ParsedNotice {
  /** This object, the notice's records and dates, their headers, and a share of the profiles. */
  private static final int BYTES_BESIDE_TEXT = 500;

  private static final int BYTES_PER_PASSAGE = 24;

  final Notice notice;

  /** Changes whenever the notice does. */
  final long version;

  /** When students could first read it as it now stands. */
  final Instant updated;

  final long textId;
  final List<Passage> passages;
  final DayIndex.Named days;
  final Supplier<NamedDay.Prose> prose;

  // Only guesses need these. Threads that race work out the same.
  private @Nullable CorrectionCue cue;
  private @Nullable Profile profile;

  ParsedNotice(Notice notice, long version, Instant updated, ZoneId zone) {
    this.notice = notice;
    this.version = version;
    this.updated = updated;
    textId = StoredRenderings.textId(Original.of(notice).hash());
    passages = Passage.cut(notice.body());
    days = new DayIndex.Named(notice, passages, zone);
    prose = Suppliers.memoize(() -> NamedDay.Prose.of(notice, zone));
  }

  CorrectionCue cue() {
    CorrectionCue known = cue;
    if (known == null) {
      known = CorrectionCue.of(notice);
      cue = known;
    }
    return known;
  }

  Profile profile(ZoneId zone) {
    Profile known = profile;
    if (known == null) {
      known = Profile.of(notice, zone);
      profile = known;
    }
    return known;
  }

  long textBytes() {
    return Bytes.of(notice.title()) + passages.stream().mapToLong(Passage::bytes).sum();
  }

  /** An estimate of the memory that it holds. */
  long bytes() {
    return 2L * (notice.key().length() + notice.title().length() + notice.body().length())
        + BYTES_BESIDE_TEXT
        + (long) BYTES_PER_PASSAGE * passages.size()
        + days.bytes();
  }
}
