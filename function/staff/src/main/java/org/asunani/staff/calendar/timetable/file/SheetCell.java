package org.asunani.staff.calendar.timetable.file;

import com.google.common.base.Ascii;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.poi.ss.util.CellAddress;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;

/**
 * A cell of a file, and where it is. The parts of a merged cell are equal.
 *
 * @param column counts from 0
 */
record SheetCell(String sheet, int line, int column, String text) {
  static final SheetCell EMPTY = new SheetCell("", 0, 0, "");

  private static final Pattern FORMULA_ERROR = Pattern.compile("#(?:N/A|[A-Z/0]+[!?])");

  private static final Pattern SENTENCE =
      Pattern.compile("。|(?:ます|です|さい|しょう)[!！]?$|[a-z] [a-z]+[.!]$");

  static boolean isSentence(String text) {
    return SENTENCE.matcher(text).find();
  }

  boolean isSentence() {
    return isSentence(text);
  }

  SheetCell withText(String other) {
    return new SheetCell(sheet, line, column, other);
  }

  /** On one line, and with a word that is spread out or written downwards closed up. */
  String phrase() {
    return text.matches("(?U)(?:\\P{ASCII}\\s+){1,20}\\P{ASCII}")
        ? text.replaceAll("(?U)\\s", "")
        : oneLine();
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  /** As a spreadsheet names it, such as Year 1!C4. */
  String address() {
    return (sheet.isEmpty() ? "" : sheet + "!")
        + new CellAddress(line - 1, column).formatAsString();
  }

  String oneLine() {
    return text.lines()
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(" "));
  }

  String excerpt() {
    return Ascii.truncate(oneLine(), 30, "…");
  }

  void requireNoFormulaError() {
    if (FORMULA_ERROR.matcher(text).matches()) {
      throw refusal("timetable.formula_error", text);
    }
  }

  Refusal refusal(String messageKey, Object... arguments) {
    return Refusal.invalid(
        "file", "timetable.in_cell", address(), Message.of(messageKey, arguments));
  }
}
