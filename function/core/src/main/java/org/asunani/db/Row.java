package org.asunani.db;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The current row of a result. Only the {@code OrNull} readers accept SQL NULL. */
public final class Row {
  private final ResultSet result;

  Row(ResultSet result) {
    this.result = result;
  }

  public String text(String column) {
    return present(column, textOrNull(column));
  }

  public @Nullable String textOrNull(String column) {
    return read(() -> result.getString(column));
  }

  /** An enum's constant, which {@link Tx} stores in lower case. */
  public <E extends Enum<E>> E constant(String column, Class<E> type) {
    return Enum.valueOf(type, text(column).toUpperCase(Locale.ROOT));
  }

  public long number(String column) {
    return present(column, numberOrNull(column));
  }

  public @Nullable Long numberOrNull(String column) {
    return read(
        () -> {
          long value = result.getLong(column);
          return result.wasNull() ? null : value;
        });
  }

  public int integer(String column) {
    return Math.toIntExact(number(column));
  }

  public BigDecimal decimal(String column) {
    return present(column, read(() -> result.getBigDecimal(column)));
  }

  public boolean bool(String column) {
    return present(column, read(() -> result.getObject(column, Boolean.class)));
  }

  public UUID uuid(String column) {
    return present(column, read(() -> result.getObject(column, UUID.class)));
  }

  public LocalDate date(String column) {
    return present(column, dateOrNull(column));
  }

  public @Nullable LocalDate dateOrNull(String column) {
    return read(() -> result.getObject(column, LocalDate.class));
  }

  public Instant instant(String column) {
    return present(column, instantOrNull(column));
  }

  public @Nullable Instant instantOrNull(String column) {
    OffsetDateTime value = read(() -> result.getObject(column, OffsetDateTime.class));
    return value == null ? null : value.toInstant();
  }

  public List<String> texts(String column) {
    return present(column, read(() -> List.of((String[]) result.getArray(column).getArray())));
  }

  private interface Column<T> {
    @Nullable T read() throws SQLException;
  }

  private static <T> @Nullable T read(Column<T> column) {
    try {
      return column.read();
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  private static <T> T present(String column, @Nullable T value) {
    return Objects.requireNonNull(value, () -> column + " is NULL");
  }
}
