package org.asunani.staff.teaching.subscription;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.write.Change;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;
import org.asunani.staff.teaching.importing.ImportChoices;
import org.asunani.staff.teaching.source.Revision;
import org.asunani.staff.teaching.source.Source;
import org.asunani.staff.teaching.source.Sources;
import org.asunani.staff.teaching.source.Version;
import org.asunani.staff.teaching.source.Wording;

/** A school's own source, as the follower of a feed. */
public record FollowingSource(Source source) implements Follower {
  /** The school's sources that have an address. */
  public static List<FollowingSource> all(Tx tx, SchoolId school) {
    return tx.list(
        "SELECT notice_source.* FROM notice_source JOIN feed USING (school_id, id) WHERE school_id = ? ORDER BY name",
        row -> new FollowingSource(Source.read(row)),
        school);
  }

  @Override
  public UUID id() {
    return source.id();
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public SchoolId owner() {
    return source.school();
  }

  @Override
  public ImportChoices choices() {
    return source.choices();
  }

  @Override
  public int revision() {
    return source.revision();
  }

  @Override
  public School reader(Tx tx) {
    return School.require(tx, owner());
  }

  @Override
  public Reading current(Tx tx) {
    return Reading.EMPTY.with(
        Version.wordings(tx, source).entrySet().stream()
            .map(each -> new Reading.Item(0, each.getKey(), each.getValue()))
            .toList());
  }

  @Override
  public UnaryOperator<Wording> spelling(Tx tx) {
    var audiences = new Audiences(tx, owner());
    return said -> audiences.resolve(said.notice("", null)).map(Wording::of).orElse(said);
  }

  @Override
  public Optional<FollowingSource> locked(Tx tx) {
    Sources.lock(tx, owner());
    return Source.find(tx, owner(), name())
        .filter(stored -> stored.id().equals(id()))
        .map(FollowingSource::new);
  }

  @Override
  public Follower saved(Tx tx) {
    Optional<FollowingSource> stored = locked(tx);
    if (stored.isEmpty() && revision() > 0) {
      throw Refusal.of(Refusal.Code.CONFLICT, "source.changed_meanwhile");
    } else if (stored.isEmpty() && Source.find(tx, owner(), name()).isPresent()) {
      throw Refusal.of(Refusal.Code.DUPLICATE, "subscription.name_taken", name()).about("source");
    }
    Source saved = stored.orElse(this).source().readWith(choices());
    saved.save(tx);
    return new FollowingSource(saved);
  }

  @Override
  public int take(Tx tx, Instant now, Reading reading) {
    boolean firstReading = source.version() == 0;
    return Revision.plan(tx, reader(tx), now, source, reading.entries(), firstReading)
        .apply(tx, now, "")
        .revision();
  }

  @Override
  public <T> Write<T> write(String action, Function<Change, T> work) {
    return Write.inSchool(Role.TEACHER, owner(), action, work);
  }
}
