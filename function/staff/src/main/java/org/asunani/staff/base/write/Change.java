package org.asunani.staff.base.write;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.asunani.db.Columns;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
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
    auditAs(write.action(), List.of(detail), any -> write.school(), text -> text);
  }

  /** Records an event for each of several schools. */
  public void auditEach(Map<SchoolId, String> details) {
    auditAs(
        write.action(), List.copyOf(details.entrySet()), Map.Entry::getKey, Map.Entry::getValue);
  }

  /** Records an event for each item, under the action of the write that does one such thing. */
  public <T> void auditAs(
      String action, List<T> items, Columns.Value<T> schoolOf, Columns.Value<T> detail) {
    tx.update(
        """
        INSERT INTO audit_event (school_id, at, actor, role, action, detail)
        SELECT school_id, ?, ?, ?, ?, left(detail, ?)
        FROM unnest(?::text[], ?::text[]) AS event (school_id, detail)
        """,
        now,
        actor.name(),
        write.role(),
        action,
        MAX_DETAIL,
        Columns.of(items, schoolOf),
        Columns.of(items, detail));
    audited = true;
  }

  /**
   * Makes a write of the same role in one school, as a part of this write for it or for the board.
   * The caller holds that school's lock, and has found it open.
   */
  @CanIgnoreReturnValue
  public <T> T include(Write<T> part) {
    SchoolId id = Objects.requireNonNull(part.school());
    checkArgument(
        part.role() == write.role() && (write.school() == null || id.equals(write.school())));
    tx.enterSchool(id);
    return part.work().apply(new Change(tx, actor, part, School.require(tx, id), now));
  }

  boolean isAudited() {
    return audited;
  }
}
