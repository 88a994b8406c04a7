package org.asunani.student.pool;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.asunani.school.SchoolId;

/**
 * Lets one request for each school at a time go to its gate. The rest wait here, holding no
 * connection, so a school whose lock is stuck costs the pool one connection and not all of them.
 * The gate takes them one at a time anyway.
 */
public final class SchoolLines {
  private final Map<SchoolId, Line> lines = new ConcurrentHashMap<>();
  private final Duration patience;

  public SchoolLines(Duration patience) {
    this.patience = patience;
  }

  public Line.Turn join(SchoolId school) {
    return lines.computeIfAbsent(school, id -> new Line("the school's gate", 1, patience)).join();
  }
}
