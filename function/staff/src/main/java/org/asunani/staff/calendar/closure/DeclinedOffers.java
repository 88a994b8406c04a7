package org.asunani.staff.calendar.closure;

import java.util.List;
import java.util.Set;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;

/** The notices about which a teacher has turned a guess down, so that it is not offered again. */
public enum DeclinedOffers {
  CLOSURE,
  TIE;

  public Set<String> keys(Tx tx, SchoolId school) {
    return Set.copyOf(
        tx.list(
            "SELECT key FROM declined_offer WHERE school_id = ? AND kind = ?",
            row -> row.text("key"),
            school,
            this));
  }

  public void add(Tx tx, SchoolId school, List<String> keys) {
    tx.update(
        """
        INSERT INTO declined_offer (school_id, key, kind)
        SELECT school_id, key, ? FROM notice WHERE school_id = ? AND key = ANY (?) ON CONFLICT DO NOTHING
        """,
        this,
        school,
        keys.toArray(String[]::new));
  }

  void remove(Tx tx, SchoolId school, List<String> keys) {
    tx.update(
        "DELETE FROM declined_offer WHERE school_id = ? AND kind = ? AND key = ANY (?)",
        school,
        this,
        keys.toArray(String[]::new));
  }
}
