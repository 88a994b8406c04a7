package org.asunani.student.classroom;

import com.google.common.hash.HashCode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.asunani.db.Columns;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.link.LiveLink;
import org.asunani.school.SchoolId;

/** Finds links by the hashes of their codes or calendars' paths, before any school is known. */
public final class ClassLinks {
  private ClassLinks() {}

  public static Map<HashCode, ClassLink> find(Tx tx, Collection<HashCode> hashes) {
    String list = hashes.stream().map(HashCode::toString).collect(Collectors.joining(","));
    tx.enqueue("SELECT set_config('asunani.link_hashes', ?, true)", list);
    return tx.map(
        """
        SELECT hash, code_hash, school_id, id, class_name, expires_at
        FROM class_link, unnest(ARRAY[code_hash, calendar_hash]) hash
        WHERE code_hash = ANY (string_to_array(?, ',')) OR calendar_hash = ANY (string_to_array(?, ','))
        """,
        row -> HashCode.fromString(row.text("hash")),
        ClassLinks::read,
        list,
        list);
  }

  private static ClassLink read(Row row) {
    return new ClassLink(
        new SchoolId(row.text("school_id")),
        row.uuid("id"),
        row.text("class_name"),
        HashCode.fromString(row.text("code_hash")),
        row.instant("expires_at"));
  }

  /** For each link that is live, a hash of all that its class may see now. */
  public static Map<ClassLink, String> views(Tx tx, Collection<ClassLink> links, Instant now) {
    List<ClassLink> asked = List.copyOf(links);
    var views = new HashMap<ClassLink, String>();
    tx.forEach(
        """
        SELECT place, live_view(school, link::uuid, ?) AS seen
        FROM unnest(?::text[], ?::text[]) WITH ORDINALITY asked (school, link, place)
        """,
        row ->
            views.compute(
                asked.get(row.integer("place") - 1), (link, none) -> row.textOrNull("seen")),
        now,
        Columns.of(asked, link -> link.school().value()),
        Columns.of(asked, ClassLink::id));
    return views;
  }

  /** The school's day on which a link that was made ahead starts. Empty once it has ended. */
  public static Optional<LocalDate> firstDay(Tx tx, ClassLink link, Instant now) {
    return tx.find(
        """
        SELECT (starts_at AT TIME ZONE zone)::date AS day FROM class_link JOIN school USING (school_id)
        WHERE school_id = ? AND id = ? AND starts_at IS NOT NULL AND %s
        """
            .formatted(LiveLink.NOT_ENDED),
        row -> row.date("day"),
        link.school(),
        link.id(),
        now);
  }

  /** Lets the class's teachers know that their link is making more requests than a class would. */
  public static void noteFlood(Tx tx, ClassLink link, Instant now) {
    tx.enqueue("SELECT note_link_flood(?, ?, ?)", link.school(), link.id(), now);
  }
}
