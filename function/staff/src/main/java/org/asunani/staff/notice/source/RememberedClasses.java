package org.asunani.staff.notice.source;

import java.util.List;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.Audiences;

/** Where sources remember a class by its name, out of the reach of a foreign key. */
public final class RememberedClasses {
  /** {@code path} leads to a class's name in the column's JSON. */
  private record Place(String table, String column, String path) {}

  private static final List<Place> PLACES =
      List.of(
          new Place("source_item", "said", "className"),
          new Place("source_notice", "said", "className"),
          new Place("source_notice", "unsettled_since", "className"),
          new Place("source_notice", "typed", "className"),
          new Place("source_notice", "agreed", "row,className"),
          new Place("source_notice", "agreed", "text,className"));

  private RememberedClasses() {}

  /** Call it while the class still has its old name. */
  public static void rename(Tx tx, SchoolId school, String from, String to) {
    for (Place place : PLACES) {
      tx.update(
          """
          UPDATE %1$s SET %2$s = jsonb_set(%2$s, '{%3$s}', to_jsonb(?::text))
          WHERE school_id = ? AND %2$s #>> '{%3$s}' = ?
          """
              .formatted(place.table(), place.column(), place.path()),
          to,
          school,
          from);
    }

    String[] spellings = spellings(tx, school, from);
    // What waits was read for the old name. The next reading finds it again.
    tx.update(
        """
        UPDATE feed SET waiting = NULL, seen = '' WHERE school_id = ? AND waiting IS NOT NULL AND id IN (
          SELECT id FROM notice_source WHERE school_id = ? AND choices ->> 'audience' = ANY (?))
        """,
        school,
        school,
        spellings);
    for (String table : List.of("notice_source", "source_version")) {
      tx.update(
          """
          UPDATE %s SET choices = choices || jsonb_build_object('audience', ?::text)
          WHERE school_id = ? AND choices ->> 'audience' = ANY (?)
          """
              .formatted(table),
          to,
          school,
          spellings);
    }
  }

  /** A source keeps its audience as it was typed, such as 1年A組 for 1-A. */
  private static String[] spellings(Tx tx, SchoolId school, String name) {
    var names = new Audiences(tx, school);
    return tx
        .list(
            """
            SELECT DISTINCT choices ->> 'audience' AS typed
            FROM (SELECT school_id, choices FROM notice_source
                  UNION ALL SELECT school_id, choices FROM source_version) remembered
            WHERE school_id = ? AND choices ->> 'audience' <> ''
            """,
            row -> row.text("typed"),
            school)
        .stream()
        .filter(typed -> names.named(typed).filter(it -> name.equals(it.className())).isPresent())
        .toArray(String[]::new);
  }
}
