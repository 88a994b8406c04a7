package org.asunani.faults;

import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Tells the SQL that a message to PostgreSQL runs. After a few uses the driver sends only a
 * statement's name, so this remembers one connection's names.
 */
final class Statements implements UnaryOperator<String> {
  private static final Pattern PARSE = Pattern.compile("(?s)P\0...(S_\\d+)\0([^\0]*)\0");
  private static final Pattern BIND = Pattern.compile("(?s)B\0...(?:C_\\d+)?\0(S_\\d+)\0");

  private final Map<String, String> named = new HashMap<>();

  @Override
  public String apply(String message) {
    PARSE.matcher(message).results().forEach(parse -> named.put(parse.group(1), parse.group(2)));
    var sql = new StringBuilder(message);
    BIND.matcher(message).results().forEach(bind -> sql.append(named.get(bind.group(1))));
    return sql.toString();
  }

  static boolean commitsAnAdmission(String sql) {
    return sql.contains("admit_question(");
  }

  static boolean commitsAnAnswer(String sql) {
    return sql.contains("settle_hold(") && sql.contains("COMMIT");
  }
}
