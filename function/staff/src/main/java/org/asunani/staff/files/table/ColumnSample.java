package org.asunani.staff.files.table;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.asunani.staff.base.input.FileText;

/** Tells what a column holds from its first cells, where its header does not. */
public final class ColumnSample {
  private static final Pattern NOT_STATED = Pattern.compile("(?i)[-‐–—―ー－]*|なし|未定|n/a|tb[acd]");
  private static final Pattern CLASS_NAME =
      Pattern.compile("\\d\\d?(-[a-z\\d]|[a-f]|年生?|年\\w組)|全校");
  private static final int SAMPLE_ROWS = 50;

  private ColumnSample() {}

  public static boolean mostly(Table table, int column, Predicate<String> fits) {
    List<String> sample =
        table.rows().stream()
            .map(row -> row.get(column))
            .filter(cell -> isStated(cell) && !isDitto(cell))
            .limit(SAMPLE_ROWS)
            .toList();
    return sample.stream().filter(fits).count() * 2 > sample.size();
  }

  public static boolean isClass(String cell) {
    return CLASS_NAME.matcher(FileText.plain(cell)).matches();
  }

  public static boolean isStated(String cell) {
    return !cell.isEmpty() && !NOT_STATED.matcher(cell).matches();
  }

  public static boolean isDitto(String cell) {
    return cell.equals("〃") || cell.equals("同上");
  }
}
