package org.asunani.life;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.List;
import java.util.Objects;

/**
 * What a source says of one notice.
 *
 * @param key empty in a file without keys
 * @param audience a class such as 1-A, a year group such as 1, or empty for the whole school
 * @param day null if it has none
 */
record Row(String key, String title, String text, String audience, LocalDate day) {
  static String csv(List<Row> rows) {
    boolean keyed = !rows.get(0).key().isEmpty();
    return rows.stream()
        .map(row -> (keyed ? row.key() + "," : "") + row.cells())
        .collect(joining("\n", (keyed ? "key," : "") + "title,body,class,date\n", "\n"));
  }

  /** Each year group has one class here, and a class's name begins with its year group. */
  boolean isFor(String className) {
    return audience.isEmpty() || audience.charAt(0) == className.charAt(0);
  }

  private String cells() {
    return String.join(",", title, text, audience, Objects.toString(day, ""));
  }

  @Override
  public String toString() {
    return "(" + key + "," + cells() + ")";
  }
}
