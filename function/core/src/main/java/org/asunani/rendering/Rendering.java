package org.asunani.rendering;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.asunani.db.Row;

/**
 * What the model wrote for an {@link Original}.
 *
 * @param kind {@link #WORDS}, or the tag of a translation's language
 * @param title empty for search words, which are all in the body
 */
public record Rendering(String kind, String title, String body) {
  public static final String WORDS = "words";

  /** For one kind of one text, as in {@code admit_rendering}. */
  public static final int MOST_TRIES = 3;

  public static Rendering words(String words) {
    return new Rendering(WORDS, "", words);
  }

  public boolean isWords() {
    return kind.equals(WORDS);
  }

  /**
   * A timetable's lines are its periods, so each translated lesson must stand on its original's
   * line. Empty if the translation has a lesson more or fewer.
   */
  public static Optional<List<String>> onLinesOf(String original, String translation) {
    Iterator<String> written = translation.lines().filter(line -> !line.isBlank()).iterator();
    List<String> lines = new ArrayList<>();
    for (String line : original.lines().toList()) {
      if (!line.isBlank() && !written.hasNext()) {
        return Optional.empty();
      }
      lines.add(line.isBlank() ? "" : written.next().strip());
    }
    return written.hasNext() ? Optional.empty() : Optional.of(lines);
  }

  /** From a row of the rendering table. */
  public static Rendering read(Row row) {
    return new Rendering(row.text("kind"), row.text("title"), row.text("body"));
  }
}
