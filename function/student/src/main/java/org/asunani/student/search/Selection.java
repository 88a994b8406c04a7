package org.asunani.student.search;

import java.time.LocalDate;
import java.util.List;
import java.util.function.ToIntFunction;
import org.asunani.notice.Notice;
import org.jspecify.annotations.Nullable;

/**
 * What was chosen for one prompt.
 *
 * @param days the days that the question is about, likeliest first
 * @param matches how many of the first excerpts were chosen for the question's words or days
 * @param excerpts best first
 */
public record Selection(List<LocalDate> days, int matches, List<Excerpt> excerpts) {
  /** A notice, or the chosen parts of a long one. */
  public record Excerpt(Notice notice, String text, @Nullable Tie tie) {}

  /** What an excerpt is to the notice with this key, which is in the selection too. */
  public record Tie(Kind kind, String key) {
    public enum Kind {
      CORRECTS,
      LIKELY_CORRECTS,
      OVERTAKEN_BY
    }
  }

  /**
   * The space to fill, in UTF-8 bytes.
   *
   * @param headingBytes what a notice takes beside its text
   * @param tieBytes what it takes to mark two notices as tied
   */
  public record Space(int bytes, ToIntFunction<Notice> headingBytes, int tieBytes) {
    Space share(double share) {
      return new Space((int) (bytes * share), headingBytes, tieBytes);
    }
  }
}
