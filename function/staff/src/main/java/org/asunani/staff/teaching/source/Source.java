package org.asunani.staff.teaching.source;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.teaching.importing.ImportChoices;

/**
 * A file or an address that owns notices.
 *
 * @param named whether a person chose it by name, so that no other named source takes its notices
 * @param choices how its file is read
 * @param version the one that students see; 0 before the first, and once that is undone
 * @param revision rises with every version and every undo
 */
public record Source(
    SchoolId school,
    UUID id,
    String name,
    boolean named,
    ImportChoices choices,
    int version,
    int revision) {
  public static final int MAX_NAME_CHARS = 200;

  /** One that is not stored until it is saved, or its first {@link Revision} is applied. */
  public static Source fresh(SchoolId school, String name, ImportChoices choices) {
    String tidy = name.strip();
    if (tidy.isEmpty()
        || tidy.length() > MAX_NAME_CHARS
        || tidy.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.invalid("source", "source.bad_name", MAX_NAME_CHARS);
    }
    return new Source(school, UUID.randomUUID(), tidy, true, choices, 0, 0);
  }

  public static Optional<Source> find(Tx tx, SchoolId school, String name) {
    return tx.find(
        "SELECT * FROM notice_source WHERE school_id = ? AND name = ?",
        Source::read,
        school,
        name.strip());
  }

  public static Source require(Tx tx, SchoolId school, String name) {
    return find(tx, school, name)
        .orElseThrow(() -> Refusal.of(Refusal.Code.NOT_FOUND, "source.unknown", name));
  }

  /** The one with the latest version first. */
  public static List<Source> all(Tx tx, SchoolId school) {
    return tx.list(
        """
        SELECT notice_source.* FROM notice_source LEFT JOIN source_version current
          ON (current.school_id, source_id, current.version) = (notice_source.school_id, id, notice_source.version)
        WHERE notice_source.school_id = ? ORDER BY at DESC NULLS LAST, name
        """,
        Source::read,
        school);
  }

  /** From a row of the notice_source table. */
  public static Source read(Row row) {
    return new Source(
        new SchoolId(row.text("school_id")),
        row.uuid("id"),
        row.text("name"),
        row.bool("named"),
        StoredJson.choices(row, "choices"),
        row.integer("version"),
        row.integer("revision"));
  }

  /** The same source, whose next version is read in another way. */
  public Source readWith(ImportChoices other) {
    return new Source(school, id, name, named, other, version, revision);
  }

  Source named(boolean chosen) {
    return new Source(school, id, name, chosen, choices, version, revision);
  }

  Source at(int otherVersion) {
    return new Source(school, id, name, named, choices, otherVersion, revision + 1);
  }

  public void save(Tx tx) {
    tx.update(
        """
        INSERT INTO notice_source (school_id, id, name, named, choices, version, revision)
        VALUES (?, ?, ?, ?, ?::jsonb, ?, ?)
        ON CONFLICT (school_id, id) DO UPDATE SET named = excluded.named,
          choices = excluded.choices, version = excluded.version, revision = excluded.revision
        """,
        school,
        id,
        name,
        named,
        StoredJson.of(choices),
        version,
        revision);
  }
}
