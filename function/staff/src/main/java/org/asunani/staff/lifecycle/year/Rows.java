package org.asunani.staff.lifecycle.year;

import com.google.common.collect.Lists;
import java.util.List;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;

/**
 * Some of a school's rows in a table, so that a preview counts the very ones that a write changes.
 */
public record Rows(Tx tx, String table, String condition, List<Object> parameters) {
  public static Rows of(
      Tx tx, SchoolId school, String table, String condition, Object... parameters) {
    return new Rows(tx, table, "school_id = ? AND " + condition, Lists.asList(school, parameters));
  }

  Rows and(String further) {
    return new Rows(tx, table, condition + " AND " + further, parameters);
  }

  public long count() {
    return tx.one("SELECT count(*)" + from(), row -> row.number("count"), parameters.toArray());
  }

  /** An expression's value for each row, in order. */
  public List<String> list(String what) {
    return tx.list(
        "SELECT " + what + " AS name" + from() + " ORDER BY 1",
        row -> row.text("name"),
        parameters.toArray());
  }

  public List<String> distinct(String what) {
    return list("DISTINCT " + what);
  }

  public void delete() {
    tx.update("DELETE" + from(), parameters.toArray());
  }

  public void set(String column, Object value) {
    tx.update(
        "UPDATE %s SET %s = ? WHERE %s".formatted(table, column, condition),
        Lists.asList(value, parameters.toArray()).toArray());
  }

  private String from() {
    return " FROM " + table + " WHERE " + condition;
  }
}
