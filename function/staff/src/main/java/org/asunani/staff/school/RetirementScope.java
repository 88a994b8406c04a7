package org.asunani.staff.school;

import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.asunani.db.Tx;
import org.jspecify.annotations.Nullable;

/**
 * What is retired: all that one class has, or all that any class or year group has from before a
 * new school year. Each feature finds its own rows by it. Exactly one of the two parts is set.
 *
 * @param newYear the new year's first day
 */
public record RetirementScope(@Nullable String className, @Nullable LocalDate newYear) {
  /** Rows that would end: how a preview lists each, and the change that ends those very rows. */
  public record Ending(List<String> names, Runnable end) {
    /**
     * {@code name} is an expression on a row, which is empty for one that is not listed. {@code
     * rows} is a table with its WHERE clause.
     */
    public static Ending byDeleting(Tx tx, String name, String rows, Object... parameters) {
      return new Ending(
          tx
              .list(
                  "SELECT %s AS name FROM %s ORDER BY 1".formatted(name, rows),
                  row -> row.text("name"),
                  parameters)
              .stream()
              .filter(it -> !it.isEmpty())
              .toList(),
          () -> tx.update("DELETE FROM " + rows, parameters));
    }

    public List<String> distinctNames() {
      return names.stream().distinct().toList();
    }
  }

  public static RetirementScope ofClass(String name) {
    return new RetirementScope(name, null);
  }

  public static RetirementScope before(LocalDate newYear) {
    return new RetirementScope(null, newYear);
  }

  /** For a row with a class_name and a school_year. It takes the {@link #parameter}. */
  public String condition() {
    return condition("school_year < ?");
  }

  /** The same, for a table that tells in another way whether a row is from before the new year. */
  public String condition(String beforeNewYear) {
    return className != null ? "class_name = ?" : beforeNewYear;
  }

  public Object parameter() {
    return className != null ? className : Objects.requireNonNull(newYear);
  }

  public boolean includes(Audience audience) {
    return className != null ? className.equals(audience.className()) : !audience.isEveryone();
  }
}
