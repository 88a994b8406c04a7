package org.asunani.migration;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.postgresql.PGConnection;

/** The migrator's connection. It has only one, since the connection budget counts on that. */
record Session(Connection connection) implements AutoCloseable {
  static Session open(String url) throws SQLException {
    var properties = new Properties();
    properties.setProperty("ApplicationName", "asunani-migrate");
    properties.setProperty("loginTimeout", "30");
    // As long as the whole job may take: one statement may be a large table's new index.
    properties.setProperty("socketTimeout", "1800");
    properties.setProperty("logServerErrorDetail", "false");
    if (!new org.postgresql.Driver().acceptsURL(url)) {
      // DriverManager would quote the URL, which may hold a password.
      throw new SQLException("the database's URL is malformed.");
    }
    return new Session(DriverManager.getConnection(url, properties));
  }

  /** Returns the first column of any rows. */
  List<String> run(String sql, String... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      List<String> values = new ArrayList<>();
      if (statement.execute()) {
        for (var rows = statement.getResultSet(); rows.next(); ) {
          values.add(rows.getString(1));
        }
      }
      return values;
    }
  }

  boolean holds(String condition, String... parameters) throws SQLException {
    return !run("SELECT 1 WHERE " + condition, parameters).isEmpty();
  }

  String quote(String identifier) throws SQLException {
    return connection.unwrap(PGConnection.class).escapeIdentifier(identifier);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
