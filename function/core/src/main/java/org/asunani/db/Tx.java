package org.asunani.db;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.jspecify.annotations.Nullable;

/**
 * An open transaction, and all that feature code sees of the database: it can run statements, but
 * cannot commit, or open another.
 *
 * <p>Parameters are what the driver takes, or an {@link Instant}, {@link SchoolId}, {@link Money}
 * (its micros) or enum (its name in lower case).
 */
public final class Tx {
  private static final int ROWS_PER_FETCH = 1000;

  private final Connection connection;
  private final List<Queued<?>> queue = new ArrayList<>();
  private boolean ended;

  Tx(Connection connection) {
    this.connection = connection;
  }

  /** Hands over each row without keeping it, so the result may be of any size. */
  public void forEach(String sql, Consumer<Row> reader, @Nullable Object... parameters) {
    try (PreparedStatement statement = prepare(sql)) {
      bind(statement, parameters);
      statement.setFetchSize(ROWS_PER_FETCH);
      try (ResultSet result = statement.executeQuery()) {
        Row row = new Row(result);
        while (result.next()) {
          reader.accept(row);
        }
      }
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  public <T> List<T> list(String sql, Function<Row, T> mapper, @Nullable Object... parameters) {
    List<T> rows = new ArrayList<>();
    forEach(sql, row -> rows.add(mapper.apply(row)), parameters);
    return rows;
  }

  /** In the rows' order. Of two rows with one key, the later gives the value. */
  public <K, V> Map<K, V> map(
      String sql, Function<Row, K> key, Function<Row, V> value, @Nullable Object... parameters) {
    Map<K, V> rows = new LinkedHashMap<>();
    forEach(sql, row -> rows.put(key.apply(row), value.apply(row)), parameters);
    return rows;
  }

  /** For a query that gives at most one row. */
  public <T> Optional<T> find(String sql, Function<Row, T> mapper, @Nullable Object... parameters) {
    List<T> rows = list(sql, mapper, parameters);
    if (rows.size() > 1) {
      throw new IllegalStateException(rows.size() + " rows from: " + sql);
    }
    return rows.isEmpty() ? Optional.empty() : Optional.of(rows.get(0));
  }

  /** For a query that gives exactly one row. */
  public <T> T one(String sql, Function<Row, T> mapper, @Nullable Object... parameters) {
    return find(sql, mapper, parameters)
        .orElseThrow(() -> new IllegalStateException("No row from: " + sql));
  }

  /** Runs a query for its effect, such as a lock. */
  public void call(String sql, @Nullable Object... parameters) {
    forEach(sql, row -> {}, parameters);
  }

  /** Returns how many rows changed. */
  @CanIgnoreReturnValue
  public int update(String sql, @Nullable Object... parameters) {
    try (PreparedStatement statement = prepare(sql)) {
      bind(statement, parameters);
      return statement.executeUpdate();
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  /** Runs one statement for each item, in few round trips. */
  public <T> void batch(String sql, Iterable<T> items, Function<T, @Nullable Object[]> parameters) {
    try (PreparedStatement statement = prepare(sql)) {
      for (T item : items) {
        bind(statement, parameters.apply(item));
        statement.addBatch();
      }
      statement.executeBatch();
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  /** From here to the transaction's end, row-level security shows this school's rows. */
  public void enterSchool(SchoolId school) {
    enqueue("SELECT set_config('asunani.school', ?, true)", school);
  }

  /**
   * Queues a query. All that is queued goes to the server in order and in one round trip, when a
   * result is first asked for, another statement runs, or the transaction commits.
   */
  public <T> Supplier<List<T>> later(
      String sql, Function<Row, T> mapper, @Nullable Object... parameters) {
    checkOpen();
    var queued = new Queued<>(sql, parameters, mapper);
    queue.add(queued);
    return () -> {
      if (queue.contains(queued)) {
        flush();
      }
      return queued.rows();
    };
  }

  /** Queues a statement whose result is not needed. See {@link #later}. */
  public void enqueue(String sql, @Nullable Object... parameters) {
    checkOpen();
    queue.add(new Queued<>(sql, parameters, row -> true));
  }

  /** Sends the commit with whatever is queued, so that locks taken there span no round trip. */
  void commitQueued() {
    if (!queue.isEmpty()) {
      enqueue("COMMIT");
      flush();
    }
  }

  void flush() {
    if (queue.isEmpty()) {
      return;
    }
    List<Queued<?>> sent = List.copyOf(queue);
    queue.clear();
    String sql = sent.stream().map(Queued::sql).collect(Collectors.joining(";"));
    try (PreparedStatement statement = prepare(sql)) {
      bind(statement, sent.stream().flatMap(Queued::parameters).toArray());
      statement.execute();
      for (Queued<?> queued : sent) {
        queued.read(statement.getResultSet());
        statement.getMoreResults();
      }
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  boolean hasEnded() {
    return ended;
  }

  void end() {
    ended = true;
  }

  private PreparedStatement prepare(String sql) throws SQLException {
    checkOpen();
    flush();
    return connection.prepareStatement(sql);
  }

  private void checkOpen() {
    if (ended) {
      throw new IllegalStateException("This transaction has ended");
    }
  }

  private static void bind(PreparedStatement statement, @Nullable Object[] parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, toJdbc(parameters[i]));
    }
  }

  private static @Nullable Object toJdbc(@Nullable Object value) {
    if (value instanceof Instant instant) {
      return instant.atOffset(ZoneOffset.UTC);
    } else if (value instanceof SchoolId school) {
      return school.value();
    } else if (value instanceof Money money) {
      return money.micros();
    } else if (value instanceof Enum<?> constant) {
      return constant.name().toLowerCase(Locale.ROOT);
    }
    return value;
  }
}
