package org.asunani.staff.school.roster;

import com.google.common.collect.Maps;
import java.util.Map;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.files.table.BadLines;

/**
 * One row of a roster, as it was written.
 *
 * @param part the file within an archive; empty for a table
 * @param cells empty ones are left out
 */
record RosterLine(String part, int number, Map<RosterColumn, String> cells)
    implements BadLines.Location {
  RosterLine {
    cells = Maps.immutableEnumMap(Maps.filterValues(cells, cell -> !cell.isEmpty()));
  }

  String get(RosterColumn column) {
    return cells.getOrDefault(column, "");
  }

  boolean has(RosterColumn column) {
    return cells.containsKey(column);
  }

  /** An archive names one class in a row, and gives no role to staff who do not teach. */
  boolean isFromArchive() {
    return !part.isEmpty();
  }

  @Override
  public Message place() {
    return isFromArchive()
        ? Message.of("roster.line_of", number, part)
        : Message.of("roster.line", number);
  }
}
