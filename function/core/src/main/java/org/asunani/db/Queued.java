package org.asunani.db;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement that waits to share a round trip, and then its rows. */
final class Queued<T> {
  private final String sql;
  private final @Nullable Object[] parameters;
  private final Function<Row, T> mapper;
  private @Nullable List<T> rows;

  Queued(String sql, @Nullable Object[] parameters, Function<Row, T> mapper) {
    this.sql = sql;
    this.parameters = parameters;
    this.mapper = mapper;
  }

  String sql() {
    return sql;
  }

  Stream<@Nullable Object> parameters() {
    return Arrays.stream(parameters);
  }

  void read(@Nullable ResultSet result) throws SQLException {
    List<T> read = new ArrayList<>();
    while (result != null && result.next()) {
      read.add(mapper.apply(new Row(result)));
    }
    rows = read;
  }

  List<T> rows() {
    if (rows == null) {
      throw new IllegalStateException("This statement failed: " + sql);
    }
    return rows;
  }
}
