package org.asunani.staff.files.table;

import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.asunani.money.Money;
import org.jspecify.annotations.Nullable;

/** Builds a CSV file in which text stays text in a spreadsheet, and numbers stay numbers. */
public final class Csv {
  private final StringBuilder text = new StringBuilder();
  private final String lineEnd;
  private final UnaryOperator<String> guard;

  private Csv(String start, String lineEnd, UnaryOperator<String> guard) {
    this.guard = guard;
    text.append(start);
    this.lineEnd = lineEnd;
  }

  public static Csv forScripts() {
    return new Csv("", "\n", TextGuard::againstFormula);
  }

  /** Without a byte order mark, Japanese Excel reads UTF-8 as Shift_JIS. */
  public static Csv forExcel() {
    return new Csv("\uFEFF", "\r\n", TextGuard::againstAnyChange);
  }

  /** A null is an empty cell, and a stream gives a cell for each of its elements. */
  public void row(@Nullable Object... cells) {
    Stream<?> all =
        Arrays.stream(cells)
            .flatMap(cell -> cell instanceof Stream<?> more ? more : Stream.of(cell));
    text.append(CSVFormat.RFC4180.format(all.map(this::guarded).toArray())).append(lineEnd);
  }

  private String guarded(@Nullable Object cell) {
    if (cell instanceof BigDecimal number) {
      return number.stripTrailingZeros().toPlainString();
    }
    String written = Objects.toString(cell, "");
    boolean isValue = cell instanceof Number || cell instanceof Money || cell instanceof Temporal;
    return isValue ? written : guard.apply(written);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
