package org.asunani.classroom;

import com.google.common.hash.HashCode;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;

/** Finds links by the hashes of their codes, before any school is known. */
public final class ClassLinks {
  private ClassLinks() {}

  public static Map<HashCode, ClassLink> find(Tx tx, Collection<HashCode> hashes) {
    String list = hashes.stream().map(HashCode::toString).collect(Collectors.joining(","));
    tx.enqueue("SELECT set_config('asunani.link_hashes', ?, true)", list);
    Map<HashCode, ClassLink> found = new HashMap<>();
    tx.forEach(
        """
        SELECT code_hash, school_id, id, class_name FROM class_link
        WHERE code_hash = ANY (string_to_array(?, ','))
        """,
        row ->
            found.put(
                HashCode.fromString(row.text("code_hash")),
                new ClassLink(
                    new SchoolId(row.text("school_id")), row.uuid("id"), row.text("class_name"))),
        list);
    return found;
  }
}
