package org.asunani.student.help;

import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.asunani.db.Tx;
import org.asunani.help.HelpCategory;
import org.asunani.help.Helpline;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.reply.HelpReply;

/** A school's side of a call for help. */
public final class HelpRecords {
  private HelpRecords() {}

  public static HelpReply helplines(Tx tx, SchoolId school) {
    Supplier<List<String>> country =
        tx.later("SELECT country FROM school WHERE school_id = ?", r -> r.text("country"), school);
    var own =
        tx.later(
            "SELECT name, contact, hours FROM helpline WHERE school_id = ? ORDER BY position",
            row -> new Helpline(row.text("name"), row.text("contact"), row.text("hours")),
            school);
    return new HelpReply(country.get().get(0), own.get(), true);
  }

  /** Records class, time and category for the safeguarding staff, if the link was live then. */
  public static void record(Tx tx, ClassLink link, HelpCategory category, Instant at) {
    tx.enqueue("SELECT record_help_call(?, ?, ?, ?)", link.school(), link.id(), category, at);
  }
}
