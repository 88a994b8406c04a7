package org.asunani.student.pool;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.asunani.school.SchoolId;

/**
 * A line for each school, with one turn. The rest wait holding no connection, so a school whose
 * lock is stuck, or whose notices are being indexed, costs the pool one connection and not all.
 */
final class SchoolLines {
  private final Map<SchoolId, Line> lines = new ConcurrentHashMap<>();
  private final String purpose;

  SchoolLines(String purpose) {
    this.purpose = purpose;
  }

  Line of(SchoolId school) {
    return lines.computeIfAbsent(school, id -> new Line(purpose, 1));
  }
}
