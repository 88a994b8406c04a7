package org.asunani.staff.safeguarding;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.help.Helpline;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;

/** A school's own helplines. With none, students are shown those of its country. */
public final class Helplines {
  static final int MAX_HELPLINES = 10;

  private Helplines() {}

  public static List<Helpline> of(Tx tx, SchoolId school) {
    return tx.list(
        "SELECT * FROM helpline WHERE school_id = ? ORDER BY position",
        Row.into(Helpline.class),
        school);
  }

  public static Write<Integer> set(SchoolId school, List<Helpline> helplines) {
    return Write.inSchool(
        Role.SAFEGUARDING,
        school,
        "safeguarding.helplines_set",
        change -> {
          Tx tx = change.tx();
          tx.update("DELETE FROM helpline WHERE school_id = ?", school);
          int position = 0;
          for (Helpline line : helplines) {
            tx.update(
                "INSERT INTO helpline VALUES (?, ?, ?, ?, ?)",
                school,
                ++position,
                line.name(),
                line.contact(),
                line.hours());
          }
          change.audit(helplines.stream().map(Helpline::contact).collect(joining(", ")));
          return helplines.size();
        });
  }
}
