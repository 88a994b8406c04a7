package org.asunani.student.prompt;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.asunani.notice.Notice;
import org.asunani.prompt.Markers;
import org.asunani.student.search.Selection.Excerpt;
import org.asunani.student.search.Selection.Space;
import org.asunani.student.search.Selection.Tie;
import org.asunani.text.Bytes;
import org.asunani.text.DateWords;

/** Writes notices into a prompt, and knows what that takes beside their text. */
final class Headings {
  /** What stands before the other's number, in the tied notice's heading and in that other's. */
  private record Labels(String own, String others) {
    static Labels of(Tie.Kind kind) {
      return switch (kind) {
        case CORRECTS -> new Labels(Markers.CORRECTS, "; corrected by ");
        case LIKELY_CORRECTS -> new Labels(Markers.LIKELY_CORRECTS, "; likely corrected by ");
        case OVERTAKEN_BY -> new Labels("; older, written before the change in ", "; newer than ");
      };
    }
  }

  private static final int LABELS_BYTES =
      Arrays.stream(Tie.Kind.values())
          .map(Labels::of)
          .mapToInt(labels -> labels.own().length() + labels.others().length())
          .max()
          .orElseThrow();

  /** For an overtaken text whose leader is not there, as when that is now for another class. */
  private static final String OUTDATED = "; written before a change, may be out of date";

  private static final String ATTACHED =
      "; has a photo or PDF that you cannot read: cite this notice, and tell the student to open it";

  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<String, String> tiedFrom = new HashMap<>();

  /** Numbers all of a prompt's excerpts in this order. */
  Headings(List<Excerpt> excerpts) {
    for (Excerpt excerpt : excerpts) {
      int number = numbers.size() + 1;
      numbers.put(excerpt.notice().key(), number);
      Tie tie = excerpt.tie();
      if (tie != null) {
        tiedFrom.merge(tie.key(), Labels.of(tie.kind()).others() + number, String::concat);
      }
    }
  }

  static Space space(int bytes) {
    // Every notice takes more than ten bytes, which bounds the length of its number.
    int digits = Integer.toString(bytes / 10).length();
    int fixed = Markers.NOTICE.length() + digits + "]] \n\n".length();
    return new Space(
        bytes,
        notice ->
            fixed
                + daysLength(notice)
                + due(notice).length()
                + Bytes.of(notice.title())
                + (notice.attachments().isEmpty() ? 0 : ATTACHED.length())
                + (notice.overtaken() ? OUTDATED.length() : 0),
        LABELS_BYTES + 2 * digits);
  }

  /** The line that points out these notices, or says that there are none. */
  String matches(List<Notice> best) {
    return best.isEmpty()
        ? Markers.NO_MATCH
        : best.stream()
            .map(notice -> String.valueOf(numbers.get(notice.key())))
            .collect(Collectors.joining(" ", Markers.BEST, "\n"));
  }

  void write(List<Excerpt> excerpts, StringBuilder out) {
    for (Excerpt excerpt : excerpts) {
      Notice notice = excerpt.notice();
      out.append(Markers.NOTICE).append(numbers.get(notice.key())).append(days(notice));
      out.append(due(notice));
      out.append(notice.attachments().isEmpty() ? "" : ATTACHED);
      Tie tie = excerpt.tie();
      if (tie != null) {
        out.append(Labels.of(tie.kind()).own()).append(numbers.get(tie.key()));
      } else if (notice.overtaken()) {
        out.append(OUTDATED);
      }
      out.append(tiedFrom.getOrDefault(notice.key(), "")).append("]] ");
      out.append(Markers.defuse(notice.title())).append('\n');
      out.append(Markers.defuse(excerpt.text())).append('\n');
    }
  }

  /** With its weekday, which models work out badly. */
  static String day(LocalDate day) {
    return day + " " + DateWords.abbreviation(day.getDayOfWeek());
  }

  /** Without writing them, since far more notices are measured than are written. */
  private static int daysLength(Notice notice) {
    LocalDate first = notice.firstDay();
    LocalDate last = notice.lastDay();
    if (first == null || last == null || first.getYear() < 0 || last.getYear() > 9999) {
      return days(notice).length();
    }
    return last.equals(first)
        ? "; 2027-01-20 Wed".length()
        : "; 2027-01-20 Wed to 2027-01-21 Thu".length();
  }

  private static String due(Notice notice) {
    return notice.due() == null ? "" : "; due " + day(notice.due());
  }

  private static String days(Notice notice) {
    LocalDate first = notice.firstDay();
    LocalDate last = notice.lastDay();
    if (first == null || last == null) {
      return "";
    }
    return "; " + day(first) + (last.equals(first) ? "" : " to " + day(last));
  }
}
