package org.asunani.staff.files.document;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.asunani.text.DateWords;

/** A cell of a table, with the rows and columns that it covers. Each end is one past the last. */
record Cell(int row, int endRow, int column, int endColumn, String text) {
  /** What a text may be as a heading. */
  enum Kind {
    LABEL,
    DATE,
    WEEKDAY,
    NUMBER
  }

  private static final int MAX_HEADING_CHARS = 40;
  private static final String WEEKDAY_NAME =
      "\\(?(%s(曜日?)?|(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day|\\.)?)\\)?"
          .formatted(DateWords.KANJI_WEEKDAY);
  private static final String MONTH_NAME = DateWords.SHORT_MONTH + "[a-z]*";
  private static final Pattern WEEKDAY = Pattern.compile(WEEKDAY_NAME);
  private static final Pattern DATE =
      Pattern.compile(
          "(W,?)?((\\d{4}[年/-])?(N[月/-])?N日|\\d{4}[/-]N[/-]N|N/N(/\\d{2,4})?|NM|MN),?(W)?|NW|WN"
              .replace("N", "\\d\\d?(st|nd|rd|th)?")
              .replace("W", WEEKDAY_NAME)
              .replace("M", MONTH_NAME));
  private static final Pattern SPACE = Pattern.compile("\\s");

  static Kind kindOf(String text) {
    if (text.length() > MAX_HEADING_CHARS) {
      return Kind.LABEL;
    }
    String narrow = Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    String plain = SPACE.matcher(narrow).replaceAll("");
    if (WEEKDAY.matcher(plain).matches()) {
      return Kind.WEEKDAY;
    }
    if (DATE.matcher(plain).matches()) {
      return Kind.DATE;
    }
    return plain.matches("\\d\\d?") ? Kind.NUMBER : Kind.LABEL;
  }

  /** Whether all these texts but a first, which may head the rows, are of this kind. */
  static boolean areAll(Kind kind, List<String> texts) {
    // 月 and then 日 are a form's month and day, not Monday and Sunday.
    return !String.join("", texts).endsWith("月日")
        && texts.stream().skip(1).allMatch(text -> kindOf(text) == kind)
        && texts.stream().filter(text -> kindOf(text) == kind).count() >= 2;
  }

  boolean isShort() {
    return text.length() <= MAX_HEADING_CHARS;
  }

  boolean sharesAColumnWith(Cell other) {
    return column < other.endColumn && other.column < endColumn;
  }

  String oneLine() {
    return text.replace('\n', ' ');
  }

  Cell lowered(int rows) {
    return new Cell(row + rows, endRow + rows, column, endColumn, text);
  }
}
