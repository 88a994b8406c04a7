package org.asunani.staff.files.notice;

import org.asunani.staff.base.input.FileText;
import org.asunani.staff.files.date.DateColumns;
import org.asunani.staff.files.date.WrittenDate;
import org.asunani.staff.files.table.ColumnSample;

/**
 * A cell of a column of due days. Teachers also write "1/20まで" or "next lesson" there.
 *
 * @param date the cell without such words around a date
 */
record DueCell(String text, String date) {
  static DueCell of(String text) {
    String date = text.replaceFirst("(?i)^by |(まで|迄)に?$|必着$", "").strip();
    return new DueCell(text, DateColumns.withoutPartOfDay(date));
  }

  boolean isDay() {
    return !WrittenDate.parse(date).isEmpty();
  }

  /** Figures that are no day may be a slip of the hand. */
  boolean isUnreadable() {
    return !isDay()
        && !ColumnSample.isRoughDate(date)
        && FileText.plain(date).matches("(?s).*\\d.*");
  }

  /** Whether it says what a day alone cannot, such as a time. */
  boolean saysMore() {
    return isDay()
        ? text.matches("(?is).*([:：時限~〜～]|午[前後]|放課後|period|[ap]m).*")
        : ColumnSample.isStated(text) || ColumnSample.isRoughDate(text);
  }
}
