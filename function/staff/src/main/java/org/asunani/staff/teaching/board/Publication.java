package org.asunani.staff.teaching.board;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.Country;
import org.asunani.school.SchoolId;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.input.Typed;
import org.asunani.staff.shared.school.Plan;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.shared.write.Change;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;
import org.asunani.staff.teaching.importing.ImportChoices;
import org.asunani.staff.teaching.source.Source;
import org.asunani.staff.teaching.source.StoredJson;
import org.asunani.staff.teaching.source.Version;
import org.asunani.staff.teaching.subscription.Follower;
import org.asunani.staff.teaching.subscription.Reading;
import org.jspecify.annotations.Nullable;

/**
 * A notice, a file or an address that the board keeps for its schools.
 *
 * @param schools their IDs; null for every school, those added later included
 * @param version the one that schools have; 0 before the first, and once that is undone
 */
public record Publication(
    UUID id,
    String name,
    Kind kind,
    @Nullable List<String> schools,
    ImportChoices choices,
    int version,
    int revision)
    implements Follower {
  private static final String SELECT = "SELECT *, schools IS NULL AS everywhere FROM publication ";

  /** Leaves room for the number that tells it from a school's own source of that name. */
  private static final int MAX_NAME_CHARS = Source.MAX_NAME_CHARS - 10;

  public enum Kind {
    NOTICE,
    FILE,
    ADDRESS
  }

  /** One that is not stored until it is saved. */
  public static Publication fresh(
      String name, Kind kind, @Nullable List<String> schools, ImportChoices choices) {
    String tidy = Typed.text("source", Message.of("subscription.name"), name, MAX_NAME_CHARS);
    if (tidy.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.invalid("source", "source.bad_name", MAX_NAME_CHARS);
    }
    return new Publication(UUID.randomUUID(), tidy, kind, schools, choices, 0, 0);
  }

  public static List<Publication> all(Tx tx) {
    return tx.list(SELECT + "ORDER BY name", Publication::read);
  }

  public static Optional<Publication> find(Tx tx, String name) {
    return tx.find(SELECT + "WHERE name = ?", Publication::read, name.strip());
  }

  public static Publication require(Tx tx, String name) {
    return find(tx, name)
        .orElseThrow(() -> Refusal.of(Refusal.Code.NOT_FOUND, "board.unknown", name));
  }

  /** The publication that a school's source is the copy of, if it is one. */
  public static Optional<Publication> behind(Tx tx, Source source) {
    return tx.find(
        SELECT
            + "WHERE id = (SELECT publication_id FROM publication_copy WHERE school_id = ? AND source_id = ?)",
        Publication::read,
        source.school(),
        source.id());
  }

  public boolean isFor(SchoolId school) {
    return schools == null || schools.contains(school.value());
  }

  /** What a form carries, so that it does not overwrite what a colleague has done since. */
  public String fingerprint() {
    return Fingerprint.of(Arrays.asList(id, revision, schools));
  }

  public Publication readWith(ImportChoices other) {
    return new Publication(id, name, kind, schools, other, version, revision);
  }

  Publication sentTo(@Nullable List<String> others) {
    return new Publication(id, name, kind, others, choices, version, revision);
  }

  Publication at(int otherVersion) {
    return new Publication(id, name, kind, schools, choices, otherVersion, revision + 1);
  }

  @Override
  public @Nullable SchoolId owner() {
    return null;
  }

  /** It is read once for all, as by a school in the zone and country of most. */
  @Override
  public School reader(Tx tx) {
    String country =
        tx.one(
            "SELECT coalesce(mode() WITHIN GROUP (ORDER BY country), ?) AS country FROM school",
            row -> row.text("country"),
            Country.DEFAULT);
    return School.of("board", name, School.commonZone(tx).getId(), country, Plan.STANDARD);
  }

  @Override
  public Reading current(Tx tx) {
    return tx.find(
            "SELECT reading FROM publication_version WHERE publication_id = ? AND version = ?",
            row -> Objects.requireNonNull(StoredJson.read(row, "reading", Reading.class)),
            id,
            version)
        .orElse(Reading.EMPTY);
  }

  public boolean canUndo(Tx tx) {
    return version == 1
        || tx.find(
                "SELECT FROM publication_version WHERE publication_id = ? AND version = ?",
                row -> true,
                id,
                version - 1)
            .isPresent();
  }

  @Override
  public Optional<Publication> locked(Tx tx) {
    return tx.find(SELECT + "WHERE id = ? FOR NO KEY UPDATE", Publication::read, id);
  }

  @Override
  public Publication saved(Tx tx) {
    Optional<Publication> stored = locked(tx);
    if (stored.isPresent()) {
      return stored.get().readWith(choices).update(tx);
    } else if (revision > 0) {
      throw Refusal.of(Refusal.Code.CONFLICT, "source.changed_meanwhile");
    }
    int added =
        tx.update(
            """
            INSERT INTO publication (id, name, kind, schools, choices, version, revision)
            VALUES (?, ?, ?, ?::text[], ?::jsonb, 0, 0) ON CONFLICT DO NOTHING
            """,
            id,
            name,
            kind,
            schoolsColumn(),
            StoredJson.of(choices));
    if (added == 0) {
      throw Refusal.of(Refusal.Code.DUPLICATE, "subscription.name_taken", name).about("source");
    }
    return this;
  }

  @Override
  public int take(Tx tx, Instant now, Reading reading) {
    if (reading.fingerprint().equals(current(tx).fingerprint())) {
      return revision;
    }
    tx.update(
        "INSERT INTO publication_version (publication_id, version, reading) VALUES (?, ?, ?::jsonb)",
        id,
        version + 1,
        StoredJson.of(reading));
    return at(version + 1).update(tx).revision();
  }

  /** Schools have the result as soon as it commits. */
  @Override
  public <T> Write<T> write(String action, Function<Change, T> work) {
    return Write.forBoard(
        Role.ADMIN,
        action,
        change -> {
          T result = work.apply(change);
          Copies.deliverToSchools(change.tx(), change.now());
          return result;
        });
  }

  /** Also forgets the versions after the current one, and those that undo cannot reach. */
  @CanIgnoreReturnValue
  Publication update(Tx tx) {
    tx.update(
        "UPDATE publication SET schools = ?::text[], choices = ?::jsonb, version = ?, revision = ? WHERE id = ?",
        schoolsColumn(),
        StoredJson.of(choices),
        version,
        revision,
        id);
    tx.update(
        "DELETE FROM publication_version WHERE publication_id = ? AND version NOT BETWEEN ? AND ?",
        id,
        version - Version.MAX_UNDOS,
        version);
    return this;
  }

  private String @Nullable [] schoolsColumn() {
    return schools == null ? null : schools.toArray(String[]::new);
  }

  private static Publication read(Row row) {
    return new Publication(
        row.uuid("id"),
        row.text("name"),
        row.constant("kind", Kind.class),
        row.bool("everywhere") ? null : row.texts("schools"),
        StoredJson.choices(row, "choices"),
        row.integer("version"),
        row.integer("revision"));
  }
}
