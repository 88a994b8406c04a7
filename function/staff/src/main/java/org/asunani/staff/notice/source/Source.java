package org.asunani.staff.notice.source;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.Country;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.Plan;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.StoredJson;
import org.asunani.staff.files.ImportChoices;
import org.jspecify.annotations.Nullable;

/**
 * Where notices come from: a file, an address or a notice that the board typed.
 *
 * @param school its owner; null for the board
 * @param choices how its file is read
 * @param schools the IDs of those that the board's is for; null for all, those added later included
 * @param version the one that students see; 0 before the first, and once that is undone
 * @param revision rises with every version and every undo
 */
public record Source(
    UUID id,
    @Nullable SchoolId school,
    String name,
    Kind kind,
    ImportChoices choices,
    @Nullable List<String> schools,
    int version,
    int revision) {
  public static final int MAX_NAME_CHARS = 200;

  /** The message for a form that showed a source as it no longer is. */
  public static final String CHANGED = "source.changed_meanwhile";

  public enum Kind {
    /** Each version replaces all of the last, and no other named source takes its notices. */
    NAMED,
    /** It is called after its file. A version replaces notices by their keys, and removes none. */
    UNNAMED,
    /** One notice of the board's. */
    TYPED
  }

  /** One that is not stored until it is saved. */
  public static Source fresh(@Nullable SchoolId school, String name, ImportChoices choices) {
    String tidy = name.strip();
    if (tidy.isEmpty()
        || tidy.length() > MAX_NAME_CHARS
        || tidy.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.invalid("source", "source.bad_name", MAX_NAME_CHARS);
    }
    return new Source(UUID.randomUUID(), school, tidy, Kind.NAMED, choices, null, 0, 0);
  }

  /**
   * Stands for one of the board's that is no longer stored, while schools still have its notices.
   */
  static Source removed(UUID id) {
    return new Source(id, null, "", Kind.NAMED, ImportChoices.NONE, null, 0, 0);
  }

  /** A school's own, or the board's. The one with the latest version comes first. */
  public static List<Source> ownedBy(Tx tx, @Nullable SchoolId school) {
    return school == null
        ? where(tx, "source.school_id IS NULL")
        : where(tx, "source.school_id = ?", school);
  }

  /** Its own, and those of the board that are for it. */
  public static List<Source> of(Tx tx, SchoolId school) {
    return Stream.concat(
            ownedBy(tx, school).stream(), ownedBy(tx, null).stream().filter(it -> it.isFor(school)))
        .toList();
  }

  /** Its own, and those of the board that have reached it, by name. */
  public static List<Source> ownedOrDelivered(Tx tx, SchoolId school) {
    return tx.list(
        "SELECT * FROM notice_source WHERE school_id = ? OR id IN (SELECT source_id FROM source_delivery) ORDER BY name",
        Source::read,
        school);
  }

  public static Optional<Source> find(Tx tx, @Nullable SchoolId school, String name) {
    return (school == null ? ownedBy(tx, null) : of(tx, school))
        .stream().filter(it -> it.name.equals(name.strip())).findFirst();
  }

  /** Of a school, it may be one that the school has from the board. */
  public static Source require(Tx tx, @Nullable SchoolId school, String name) {
    return find(tx, school, name)
        .orElseThrow(
            () ->
                Refusal.of(
                    Refusal.Code.NOT_FOUND,
                    school == null ? "board.unknown" : "source.unknown",
                    name));
  }

  /** One that this owner may change. */
  public static Source requireOwn(Tx tx, @Nullable SchoolId school, String name) {
    Source found = require(tx, school, name);
    if (!Objects.equals(school, found.school)) {
      throw Refusal.of(Refusal.Code.CONFLICT, "source.boards", found.name);
    }
    return found;
  }

  /** Those of a school's own that are subscriptions, or those that are not. */
  public static List<Source> withFeed(Tx tx, SchoolId school, boolean has) {
    return where(tx, "source.school_id = ? AND (id IN (SELECT id FROM feed)) = ?", school, has);
  }

  /** Takes a school that closes out of those that the board's sources are for, old versions too. */
  public static void stopSendingTo(Tx tx, SchoolId school) {
    for (String table : List.of("notice_source", "source_version")) {
      tx.update(
          "UPDATE %s SET schools = array_remove(schools, ?) WHERE ? = ANY (schools)"
              .formatted(table),
          school,
          school);
    }
  }

  private static List<Source> where(Tx tx, String condition, Object... parameters) {
    return tx.list(
        """
        SELECT source.* FROM notice_source source
          LEFT JOIN source_version current ON (source_id, current.version) = (id, source.version)
        WHERE %s ORDER BY at DESC NULLS LAST, name
        """
            .formatted(condition),
        Source::read,
        parameters);
  }

  private static Source read(Row row) {
    return row.with("school", row.textOrNull("school_id") == null ? null : row.school("school_id"))
        .with(
            "choices", StoredJson.readOver(ImportChoices.NONE, row, "choices", ImportChoices.class))
        .as(Source.class);
  }

  public boolean isBoards() {
    return school == null;
  }

  boolean isFor(SchoolId one) {
    return schools == null || schools.contains(one.value());
  }

  /** What a form carries, so that it overrides no colleague, and a second tap does nothing more. */
  public String fingerprint() {
    return Fingerprint.of(asShown());
  }

  public List<Object> asShown() {
    return List.of(id, revision);
  }

  /**
   * The school by whose time zone and rules its file is read. The board's is like most of its
   * schools.
   */
  School reader(Tx tx) {
    if (school != null) {
      return School.require(tx, school);
    }
    String country =
        tx.one(
            "SELECT coalesce(mode() WITHIN GROUP (ORDER BY country), ?) AS country FROM school",
            row -> row.text("country"),
            Country.DEFAULT);
    return School.of("board", name, School.commonZone(tx).getId(), country, Plan.STANDARD);
  }

  /** The same source, whose next version is read in another way. */
  public Source readWith(ImportChoices other) {
    return new Source(id, school, name, kind, other, schools, version, revision);
  }

  Source as(Kind other) {
    return new Source(id, school, name, other, choices, schools, version, revision);
  }

  Source sentTo(@Nullable List<String> others) {
    return new Source(id, school, name, kind, choices, others, version, revision);
  }

  Source at(int otherVersion) {
    return new Source(id, school, name, kind, choices, schools, otherVersion, revision + 1);
  }

  /** Waits for its other writers, and gives it as it then stands. Empty unless it is stored. */
  Optional<Source> locked(Tx tx) {
    if (school != null) {
      School.lock(tx, school);
    }
    return tx.find("SELECT * FROM notice_source WHERE id = ? FOR NO KEY UPDATE", Source::read, id);
  }

  /** The same, for a write that may also store a new one. One that has been removed is refused. */
  Source lockedOrNew(Tx tx) {
    return locked(tx)
        .or(() -> Optional.of(this).filter(it -> revision == 0))
        .orElseThrow(() -> Refusal.of(Refusal.Code.CONFLICT, CHANGED));
  }

  /** If it is new, its name must be free. */
  @CanIgnoreReturnValue
  Source save(Tx tx) {
    String[] chosen = schools == null ? null : schools.toArray(String[]::new);
    String how = StoredJson.of(choices);
    int saved =
        tx.update(
            "UPDATE notice_source SET kind = ?, choices = ?::jsonb, schools = ?::text[], version = ?, revision = ? WHERE id = ?",
            kind,
            how,
            chosen,
            version,
            revision,
            id);
    if (saved == 0
        && tx.update(
                """
                INSERT INTO notice_source (id, school_id, name, kind, choices, schools, version, revision)
                VALUES (?, ?, ?, ?, ?::jsonb, ?::text[], ?, ?) ON CONFLICT DO NOTHING
                """,
                id,
                school,
                name,
                kind,
                how,
                chosen,
                version,
                revision)
            == 0) {
      throw Refusal.of(Refusal.Code.DUPLICATE, "subscription.name_taken", name).about("source");
    }
    return this;
  }
}
