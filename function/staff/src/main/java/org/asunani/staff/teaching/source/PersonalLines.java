package org.asunani.staff.teaching.source;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.asunani.notice.Notice;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.teaching.notice.PersonalDetails;

/**
 * Where a file would publish what seem to be personal details. What is published already is not
 * asked about again.
 *
 * @param found names the first such lines
 * @param unchecked names the line at which checking stopped
 */
public record PersonalLines(Optional<Message> found, Optional<Message> unchecked) {
  private static final int LINES_NAMED = 20;

  /** The rules are made for short questions, and would take many seconds over the largest file. */
  private static final int MAX_CHARS_CHECKED = 300_000;

  /** For someone who is warned of what was not checked, and decides. */
  public static PersonalLines in(Changes changes, PersonalDetails details) {
    return in(changes, details, MAX_CHARS_CHECKED);
  }

  /** For an import that goes ahead unless something is found, and so must check every line. */
  public static PersonalLines inAllOf(Changes changes, PersonalDetails details) {
    return in(changes, details, Integer.MAX_VALUE);
  }

  private static PersonalLines in(Changes changes, PersonalDetails details, int mostChars) {
    List<String> lines = new ArrayList<>();
    Optional<Message> unchecked = Optional.empty();
    int checked = 0;
    for (Changes.Item item : Iterables.filter(changes.items(), Changes.Item::publishes)) {
      Notice notice = item.inTheFile();
      checked += notice.title().length() + notice.body().length();
      if (checked > mostChars) {
        unchecked = Optional.of(Message.of("import.unchecked", item.line()));
        break;
      }
      if (!details.in(notice).isEmpty()) {
        lines.add(String.valueOf(item.line()));
      }
    }
    String named =
        String.join(", ", Iterables.limit(lines, LINES_NAMED))
            + (lines.size() > LINES_NAMED ? ", …" : "");
    return new PersonalLines(
        lines.isEmpty() ? Optional.empty() : Optional.of(Message.of("import.personal", named)),
        unchecked);
  }
}
