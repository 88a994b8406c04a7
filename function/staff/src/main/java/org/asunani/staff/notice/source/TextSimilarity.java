package org.asunani.staff.notice.source;

import com.google.common.collect.Sets;
import java.util.Set;
import java.util.stream.Stream;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.notice.LetterRuns;

/** Tells a mended text from another text, within a bound on the work for one file. */
final class TextSimilarity {
  /** From here on, two texts count as one that was revised. */
  static final double ALIKE = 0.6;

  private static final double RELATED = 0.35;

  private static final int ONE_LINE_CHARS = 40;
  private static final int SHORT_CHARS = 200;

  /** Any two long texts share most pairs of letters, so they are compared by longer runs. */
  private static final int LONG_RUN = 8;

  private static final long MAX_CHARS_COMPARED = 3_000_000;

  private long compared;

  /** Whether the bound is reached, after which nothing more is alike. */
  boolean isSpent() {
    return compared > MAX_CHARS_COMPARED;
  }

  /** From 0 for texts that have nothing in common, to 1. */
  double of(NoticeContent one, NoticeContent other) {
    if (isSpent()) {
      return 0;
    }
    if (one.day() != null || one.body().isEmpty()) {
      return of(one.title() + one.body(), other.title() + other.body());
    }
    // Without a day, sharing a title such as "Reminder" says little. A document's title may be
    // only its file's name.
    double bodies = Math.max(of(one.body(), other.body()), hasEachWord(one, other) ? ALIKE : 0);
    return one.body().length() < ONE_LINE_CHARS
        ? Math.min(bodies, of(one.title(), other.title()))
        : bodies;
  }

  /** As when a document is read again with its links, or with its tables set out otherwise. */
  private static boolean hasEachWord(NoticeContent later, NoticeContent earlier) {
    String unlinked = later.body().replaceAll(" \\([a-z]+:[^\\s)]+\\)", "");
    return later.title().equals(earlier.title())
        && !earlier.body().isEmpty()
        && Stream.of(earlier.body().split("[\\s:|]+")).allMatch(unlinked::contains);
  }

  /** A weaker test, for two notices that are already the only ones left of their day. */
  boolean haveRelatedTitles(NoticeContent one, NoticeContent other) {
    return one.title().contains(other.title())
        || other.title().contains(one.title())
        || of(one.title(), other.title()) >= RELATED;
  }

  /** The share of their runs of letters that the two have in common. */
  private double of(String one, String other) {
    compared += one.length() + other.length() + 1;
    String a = FileText.plain(one).replaceAll("\\s", "");
    String b = FileText.plain(other).replaceAll("\\s", "");
    int run = Math.min(a.length(), b.length()) < SHORT_CHARS ? 2 : LONG_RUN;
    Set<String> first = LetterRuns.of(a, run);
    Set<String> second = LetterRuns.of(b, run);
    return 2.0 * Sets.intersection(first, second).size() / (first.size() + second.size());
  }
}
