package org.asunani.student.pool;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.asunani.school.SchoolId;

/**
 * A line for each school, so that a school that is flooded, or whose lock is stuck, takes its own
 * share of something and not all of it.
 */
final class SchoolLines {
  private final Map<SchoolId, Line> lines = new ConcurrentHashMap<>();
  private final String purpose;
  private final int turnsAtOnce;

  SchoolLines(String purpose, int turnsAtOnce) {
    this.turnsAtOnce = turnsAtOnce;
    this.purpose = purpose;
  }

  Line of(SchoolId school) {
    return lines.computeIfAbsent(school, id -> new Line(purpose, turnsAtOnce));
  }
}
