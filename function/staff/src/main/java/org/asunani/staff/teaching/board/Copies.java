package org.asunani.staff.teaching.board;

import com.google.common.collect.Maps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.teaching.importing.ImportChoices;
import org.asunani.staff.teaching.importing.NoticeFile.Entry;
import org.asunani.staff.teaching.source.Revision;
import org.asunani.staff.teaching.source.Source;
import org.asunani.staff.teaching.source.Sources;
import org.asunani.staff.teaching.source.StoredJson;
import org.asunani.staff.teaching.subscription.Phrase;
import org.jspecify.annotations.Nullable;

/** Brings a school's copies in line with the board's publications. Doing it twice does no harm. */
public record Copies(Tx tx, School school, Instant now) {
  /** How many schools an admin's own write changes. The next sweep does the rest. */
  private static final int MAX_AT_ONCE = 100;

  /** How far a publication has reached one school. */
  public record Copy(
      SchoolId school, UUID publication, UUID source, int revision, @Nullable Phrase problem) {

    /** Those that the transaction can see: one school's, or all when it reads across schools. */
    static List<Copy> visible(Tx tx) {
      return tx.list(
          "SELECT * FROM publication_copy",
          row ->
              new Copy(
                  new SchoolId(row.text("school_id")),
                  row.uuid("publication_id"),
                  row.uuid("source_id"),
                  row.integer("revision"),
                  StoredJson.read(row, "problem", Phrase.class)));
    }
  }

  /** Locks the schools in the order of their IDs, so two admins do not deadlock. */
  static void deliverToSchools(Tx tx, Instant now) {
    int changed = 0;
    for (School school : School.all(tx)) {
      tx.enterSchool(school.id());
      if (new Copies(tx, school, now).deliver() && ++changed == MAX_AT_ONCE) {
        return;
      }
    }
  }

  /** Looks first, so that a school which is up to date is not locked. False if it was. */
  public boolean deliver() {
    if (steps().isEmpty()) {
      return false;
    }
    Sources.lock(tx, school.id());
    if (School.isClosed(tx, school.id())) {
      return false;
    }
    steps().forEach(Runnable::run);
    return true;
  }

  private List<Runnable> steps() {
    Map<UUID, Copy> left = new HashMap<>(Maps.uniqueIndex(Copy.visible(tx), Copy::publication));
    List<Runnable> steps = new ArrayList<>();
    for (Publication publication : Publication.all(tx)) {
      if (publication.isFor(school.id())) {
        Copy copy = left.remove(publication.id());
        if (copy == null || copy.revision() != publication.revision() || copy.problem() != null) {
          steps.add(() -> give(publication, copy == null ? newSource(publication) : source(copy)));
        }
      }
    }
    // First, since what goes leaves its name and its room to what comes.
    left.values().forEach(copy -> steps.add(0, () -> Sources.remove(tx, now, source(copy))));
    return steps;
  }

  /** A school that cannot take it, as when its plan is full, does not keep it from the others. */
  private void give(Publication publication, Source source) {
    var audiences = new Audiences(tx, school.id());
    List<Entry> all =
        publication.current(tx).entries().stream()
            .filter(entry -> !audiences.isForRetired(entry.notice()))
            .toList();
    List<Entry> here =
        all.stream().filter(entry -> audiences.resolve(entry.notice()).isPresent()).toList();
    Phrase problem =
        here.size() == all.size()
            ? null
            : Phrase.of(Message.of("board.no_such_class", all.size() - here.size()));
    try {
      Revision.plan(tx, school, now, source, here).apply(tx, now, "");
    } catch (Refusal refusal) {
      problem = Phrase.of(refusal);
    }
    tx.update(
        """
        INSERT INTO publication_copy (school_id, publication_id, source_id, revision, problem)
        VALUES (?, ?, ?, ?, ?::jsonb) ON CONFLICT (school_id, publication_id)
        DO UPDATE SET revision = excluded.revision, problem = excluded.problem
        """,
        school.id(),
        publication.id(),
        source.id(),
        publication.revision(),
        StoredJson.of(problem));
  }

  private Source source(Copy copy) {
    return tx.one(
        "SELECT * FROM notice_source WHERE school_id = ? AND id = ?",
        Source::read,
        school.id(),
        copy.source());
  }

  private Source newSource(Publication publication) {
    String name = publication.name();
    for (int n = 2; Source.find(tx, school.id(), name).isPresent(); n++) {
      name = publication.name() + " (" + n + ")";
    }
    Source source = Source.fresh(school.id(), name, ImportChoices.NONE);
    source.save(tx);
    return source;
  }
}
