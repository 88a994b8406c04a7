package org.asunani.staff.files.table;

/**
 * What a workbook's cell says.
 *
 * @param date as YYYY-MM-DD, where the text is a date in a form that may lack its year; else empty
 */
public record CellText(String text, String date, Strike strike) {
  /** How much of a cell is struck out. A part is gone from the text; the whole is still there. */
  public enum Strike {
    NONE,
    PART,
    WHOLE
  }

  static CellText of(String whole, String standing) {
    if (standing.length() == whole.length()) {
      return new CellText(whole, "", Strike.NONE);
    }
    return standing.isBlank()
        ? new CellText(whole, "", Strike.WHOLE)
        : new CellText(standing, "", Strike.PART);
  }

  CellText struck(boolean struck) {
    return struck ? new CellText(text, date, Strike.WHOLE) : this;
  }

  boolean isPlain() {
    return date.isEmpty() && strike == Strike.NONE;
  }
}
