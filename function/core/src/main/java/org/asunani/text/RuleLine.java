package org.asunani.text;

import java.util.ArrayList;
import java.util.List;

/** A line of a rule file, with the {@code [heading]} that it stands under. */
public record RuleLine(String file, int number, String heading, String text) {

  /** The lines that say something: headings, blank lines and {@code #} comments are left out. */
  public static List<RuleLine> read(String file, String content) {
    List<RuleLine> lines = new ArrayList<>();
    String heading = "";
    int number = 0;
    for (String written : content.split("\n")) {
      number++;
      String text = written.strip();
      if (text.startsWith("[") && text.endsWith("]")) {
        heading = text.substring(1, text.length() - 1);
      } else if (!text.isEmpty() && !text.startsWith("#")) {
        RuleLine line = new RuleLine(file, number, heading, text);
        if (heading.isEmpty()) {
          throw line.mistake("a [heading] must come first");
        }
        lines.add(line);
      }
    }
    return lines;
  }

  public IllegalArgumentException mistake(String what) {
    return new IllegalArgumentException(file + ", line " + number + ": " + what);
  }
}
