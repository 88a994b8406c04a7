package org.asunani.text;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;

/** A line of a rule file, with the {@code [heading]} that it stands under. */
public record RuleLine(String file, int number, String heading, String text) {

  public static List<RuleLine> bundled(String file) {
    return read(file, Bundled.text(file));
  }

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

  /** Of a line such as {@code label: value}. */
  public String label() {
    return text.substring(0, colon());
  }

  public String value() {
    return text.substring(colon() + 2);
  }

  private int colon() {
    int at = text.indexOf(": ");
    if (at < 0) {
      throw mistake("expected a name, a colon and a space");
    }
    return at;
  }

  /** What stands between commas. */
  public static List<String> items(String list) {
    return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(list);
  }

  public IllegalArgumentException mistake(String what) {
    return new IllegalArgumentException(file + ", line " + number + ": " + what);
  }
}
