package org.asunani.staff.lifecycle.leaving;

import java.util.List;
import java.util.Map;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Change;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.base.write.WriteRate;
import org.asunani.staff.money.ceiling.CeilingGate;
import org.asunani.staff.notice.source.Source;
import org.asunani.staff.school.member.Members;

/** Closes a school for good. {@code close_school} says what is erased. */
public final class Closing {
  private enum Result {
    CLOSED,
    CLOSED_ALREADY,
    UNSEEN_CALL
  }

  private Closing() {}

  public static boolean confirms(String typed, SchoolId id) {
    return SchoolId.parse(Typed.plain(typed)).filter(id::equals).isPresent();
  }

  public static Write<SchoolId> of(SchoolId id, String confirmation) {
    if (!confirms(confirmation, id)) {
      throw Refusal.invalid("confirm", "closing.not_confirmed", id);
    }
    // A write in the school would itself keep the school open.
    return Write.forBoard(
        Role.ADMIN,
        "leaving.closed",
        change -> {
          Tx tx = change.tx();
          // The trail is then the only place that says which school the ID stood for.
          change.auditEach(Map.of(id, School.require(tx, id).name()));
          // Before the school is locked, which is the order in which publishing takes them.
          Source.stopSendingTo(tx, id);
          erase(change, id);
          return id;
        });
  }

  private static void erase(Change change, SchoolId id) {
    Tx tx = change.tx();
    List<String> people = Members.of(tx, id).stream().map(Members.Member::email).toList();
    // close_school takes these too, but the limits only after the school's row, which a roster
    // that holds the limits may be waiting for.
    tx.call("SELECT pg_advisory_xact_lock(hashtextextended('open ' || ?, 0))", id);
    CeilingGate.lock(tx);
    Result result =
        tx.one(
            "SELECT close_school(?, ?) AS result",
            row -> row.constant("result", Result.class),
            id,
            change.now());
    if (result == Result.CLOSED_ALREADY) {
      throw School.closed(id);
    } else if (result == Result.UNSEEN_CALL) {
      throw Refusal.of(Refusal.Code.CONFLICT, "closing.unseen_call");
    }
    WriteRate.forget(tx, people, change.now());
  }
}
