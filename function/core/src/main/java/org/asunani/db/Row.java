package org.asunani.db;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.jspecify.annotations.Nullable;

/** The current row of a result. Only the {@code OrNull} readers accept SQL NULL. */
public final class Row {
  private final ResultSet result;
  private final Map<String, @Nullable Object> given;

  Row(ResultSet result) {
    this(result, new HashMap<>());
  }

  private Row(ResultSet result, Map<String, @Nullable Object> given) {
    this.result = result;
    this.given = given;
  }

  /** A mapper for {@link Tx} that fills a record from each row, by {@link #as}. */
  public static <R extends Record> Function<Row, R> into(Class<R> type) {
    return row -> row.as(type);
  }

  /**
   * Fills a record. Each component takes the column of its name in snake case, so {@code yearGroup}
   * takes {@code year_group}. Only a {@code @Nullable} component accepts SQL NULL.
   *
   * <p>A component may have a type that this class has a reader for, or be a {@link ZoneId}, a
   * {@link Currency} or a {@link YearMonth} (from a date). A list is of texts. Any other record is
   * filled from the same row, by its own components' names, and is never null.
   *
   * <p>The first use of each type costs some reflection, so a question's path reads by column.
   */
  public <R extends Record> R as(Class<R> type) {
    return type.cast(RecordReader.read(this, type));
  }

  /** The same row, where {@link #as} takes this value in place of reading that column. */
  public Row with(String column, @Nullable Object value) {
    Map<String, @Nullable Object> all = new HashMap<>(given);
    all.put(column, value);
    return new Row(result, all);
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

  public byte[] bytes(String column) {
    return present(column, read(() -> result.getBytes(column)));
  }

  public SchoolId school(String column) {
    return new SchoolId(text(column));
  }

  /** From a column of micros. */
  public Money money(String column) {
    return new Money(number(column));
  }

  /** A component's value, or null for SQL NULL. */
  @Nullable Object value(String column, Class<?> type) {
    if (given.containsKey(column)) {
      return given.get(column);
    } else if (type.isRecord() && type != SchoolId.class && type != Money.class) {
      return RecordReader.read(this, type);
    } else if (read(() -> result.getObject(column)) == null) {
      return null;
    } else if (type.isEnum()) {
      return constantOfAnyEnum(column, type);
    }
    return Objects.requireNonNull(Readers.BY_TYPE.get(type), () -> "No column can be a " + type)
        .apply(this, column);
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  private Object constantOfAnyEnum(String column, Class type) {
    return constant(column, type);
  }

  /** A class of its own, so that an instance which fills no record does not load it. */
  private static final class Readers {
    static final Map<Class<?>, BiFunction<Row, String, Object>> BY_TYPE =
        Map.ofEntries(
            reader(String.class, Row::text),
            reader(long.class, Row::number),
            reader(Long.class, Row::number),
            reader(int.class, Row::integer),
            reader(Integer.class, Row::integer),
            reader(boolean.class, Row::bool),
            reader(Boolean.class, Row::bool),
            reader(BigDecimal.class, Row::decimal),
            reader(UUID.class, Row::uuid),
            reader(LocalDate.class, Row::date),
            reader(Instant.class, Row::instant),
            reader(List.class, Row::texts),
            reader(SchoolId.class, Row::school),
            reader(Money.class, Row::money),
            reader(Currency.class, (row, column) -> Currency.getInstance(row.text(column))),
            reader(ZoneId.class, (row, column) -> ZoneId.of(row.text(column))),
            reader(YearMonth.class, (row, column) -> YearMonth.from(row.date(column))));

    private static Map.Entry<Class<?>, BiFunction<Row, String, Object>> reader(
        Class<?> type, BiFunction<Row, String, Object> reader) {
      return Map.entry(type, reader);
    }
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

  static <T> T present(String column, @Nullable T value) {
    return Objects.requireNonNull(value, () -> column + " is NULL");
  }
}
