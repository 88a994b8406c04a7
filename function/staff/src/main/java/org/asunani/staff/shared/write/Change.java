package org.asunani.staff.shared.write;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.shared.school.School;
import org.jspecify.annotations.Nullable;

/** A {@link Write} under way: its transaction, its time, and what was read before it began. */
public final class Change {
  private static final int MAX_DETAIL = 1000;

  private final Tx tx;
  private final Actor actor;
  private final Write<?> write;
  private final @Nullable School school;
  private final Instant now;
  private boolean audited;

  Change(Tx tx, Actor actor, Write<?> write, @Nullable School school, Instant now) {
    this.tx = tx;
    this.actor = actor;
    this.write = write;
    this.school = school;
    this.now = now;
  }

  public Tx tx() {
    return tx;
  }

  public Instant now() {
    return now;
  }

  public School school() {
    return Objects.requireNonNull(school, "This write concerns the whole board");
  }

  /**
   * Records what was done; a write that does not is a bug, and is rolled back. The trail is kept
   * for good, so the detail never holds a link's code, a student's words or a student's name.
   */
  public void audit(String detail) {
    audit(Collections.singletonList(write.school()), List.of(detail));
  }

  /** Records an event for each of several schools. */
  public void auditEach(Map<SchoolId, String> details) {
    audit(new ArrayList<>(details.keySet()), List.copyOf(details.values()));
  }

  private void audit(List<@Nullable SchoolId> schools, List<String> details) {
    tx.update(
        """
        INSERT INTO audit_event (school_id, at, actor, role, action, detail)
        SELECT school_id, ?, ?, ?, ?, left(detail, ?)
        FROM unnest(?::text[], ?::text[]) AS event (school_id, detail)
        """,
        now,
        actor.name(),
        write.role(),
        write.action(),
        MAX_DETAIL,
        schools.stream().map(id -> id == null ? null : id.value()).toArray(String[]::new),
        details.toArray(String[]::new));
    audited = true;
  }

  boolean isAudited() {
    return audited;
  }
}
