package org.asunani.staff.files.table;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.asunani.staff.base.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a wide file, each header beside its value, so that the two cannot fall out of
 * step.
 */
public final class CsvColumns<T> {
  private final List<String> headers = new ArrayList<>();
  private final List<Function<T, ? extends @Nullable Object>> values = new ArrayList<>();

  @CanIgnoreReturnValue
  public CsvColumns<T> add(String header, Function<T, ? extends @Nullable Object> value) {
    headers.add(header);
    values.add(value);
    return this;
  }

  public String forScripts(List<T> rows) {
    return write(Csv.forScripts(), header -> header, rows::forEach);
  }

  /** The headers are the keys of messages. {@code rows} hands over each row in turn. */
  public String forExcel(Words words, Consumer<Consumer<T>> rows) {
    return write(Csv.forExcel(), words::of, rows);
  }

  private String write(Csv csv, UnaryOperator<String> label, Consumer<Consumer<T>> rows) {
    csv.row(headers.stream().map(label));
    rows.accept(row -> csv.row(values.stream().map(value -> value.apply(row))));
    return csv.toString();
  }
}
