package org.asunani.db;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns rows into array parameters, so that one statement with {@code unnest} takes them all. */
public final class Columns {
  private Columns() {}

  /** Gives one value of a row, or null for SQL NULL. */
  public interface Value<T> {
    @Nullable Object in(T row);
  }

  /** Each row's value as text, which the statement casts. */
  public static <T> String[] of(List<T> rows, Value<T> value) {
    return rows.stream().map(row -> Objects.toString(value.in(row), null)).toArray(String[]::new);
  }

  /**
   * A condition: the column is among an array of texts, which is its one parameter. IS TRUE keeps
   * it a hashed filter. As a join, just after a large import, the planner compares every row with
   * every text.
   */
  public static String among(String column) {
    return "(" + column + " IN (SELECT unnest(?::text[]))) IS TRUE";
  }
}
