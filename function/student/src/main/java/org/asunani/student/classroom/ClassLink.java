package org.asunani.student.classroom;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.time.Instant;
import java.util.UUID;
import org.asunani.school.SchoolId;

/**
 * What never changes about a link. Its class's name, and whether it is live, are read afresh.
 *
 * @param nameWhenFound its class's, for a log line that must be written without the database
 */
public record ClassLink(
    SchoolId school, UUID id, String nameWhenFound, HashCode codeHash, Instant expiresAt) {
  /** It does not lead back to the code. The column {@code calendar_hash} repeats this. */
  public String calendarPath() {
    return "/calendar/" + Hashing.sha256().hashString("calendar:" + codeHash, UTF_8) + ".ics";
  }
}
