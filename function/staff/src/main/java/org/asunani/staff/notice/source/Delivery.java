package org.asunani.staff.notice.source;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.StoredJson;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.RowMerge;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/** Brings a school into line with the board's sources. Doing it twice does no harm. */
public record Delivery(Tx tx, SchoolId school, Instant now) {
  /** How many schools an admin's own write changes. The next sweep does the rest. */
  private static final int MAX_AT_ONCE = 100;

  /** The revision of a source that the school last got, and why it does not have all of that. */
  private record Delivered(int revision, int version, @Nullable StoredMessage problem) {}

  /**
   * After a write to one source, which had {@code before} until then and was first published at
   * {@code since}. It locks the schools in the order of their IDs, so two admins do not deadlock.
   */
  static void toSchools(Tx tx, Instant now, Source source, SourceRows before, Instant since) {
    int changed = 0;
    for (School each : School.all(tx)) {
      tx.enterSchool(each.id());
      var delivery = new Delivery(tx, each.id(), now);
      // A new school may have imported the previous version in another school's export. Its
      // notices match only that text, so it gets that version first.
      if (!before.items().isEmpty()
          && source.isFor(each.id())
          && !delivery.delivered().containsKey(source.id())
          && delivery.lock()) {
        Delivered last = delivery.delivered().get(source.id());
        delivery.give(source, before, last, delivery.wasAddedAfter(since));
      }
      if (delivery.deliver(source.id()) && ++changed == MAX_AT_ONCE) {
        return;
      }
    }
  }

  /** Looks first, so that a school which is up to date is not locked. False if it was. */
  public boolean deliver() {
    return deliver(null);
  }

  private boolean deliver(@Nullable UUID justWritten) {
    if (steps(justWritten).isEmpty() || !lock()) {
      return false;
    }
    steps(justWritten).forEach(Runnable::run);
    return true;
  }

  /**
   * By source, why the school does not show it as it was published. Those that it does are left
   * out.
   */
  Map<UUID, StoredMessage> shortfalls(List<Source> sources, School settings) {
    Map<UUID, StoredMessage> shortfalls = new HashMap<>();
    tx.forEach(
        """
        SELECT source_id, count(*) FILTER (WHERE gone) AS withdrawn, count(*) FILTER (WHERE NOT gone) AS edited
        FROM source_notice JOIN source_delivery USING (school_id, source_id) LEFT JOIN notice USING (school_id, key),
          LATERAL (SELECT title IS NULL OR withdrawn_at IS NOT NULL OR (school_year < ?) IS TRUE) own (gone)
        WHERE school_id = ? AND listed
          AND coalesce(least(greatest(said ->> 'lastDay', said ->> 'due'), said ->> 'shownUntil')::date >= ?, true)
          AND (gone OR shown_from IS NOT NULL
               OR said - 'schoolYear' <> jsonb_strip_nulls(jsonb_build_object(
                    'title', title, 'body', body, 'className', class_name, 'yearGroup', year_group,
                    'firstDay', first_day, 'lastDay', last_day, 'due', due, 'shownUntil', shown_until))
               OR key IN (SELECT corrects FROM notice WHERE withdrawn_at IS NULL AND overtaken IS NULL))
        GROUP BY source_id
        """,
        row ->
            shortfalls.put(
                row.uuid("source_id"),
                StoredMessage.of(
                    Message.of("board.not_shown", row.number("withdrawn"), row.number("edited")))),
        settings.yearInForce(now).firstDay(),
        school,
        settings.today(now));
    Map<UUID, Delivered> delivered = delivered();
    for (Source source : sources) {
      Delivered last = delivered.get(source.id());
      if (last == null || last.revision() != source.revision()) {
        shortfalls.put(source.id(), StoredMessage.of(Message.of("board.on_its_way")));
      } else if (last.problem() != null) {
        shortfalls.put(source.id(), last.problem());
      }
    }
    return shortfalls;
  }

  private boolean wasAddedAfter(Instant published) {
    return !School.addedAt(tx, school).isBefore(published);
  }

  /** False if the school has been closed. */
  private boolean lock() {
    School.lock(tx, school);
    return !School.isClosed(tx, school);
  }

  private Map<UUID, Delivered> delivered() {
    return tx.map(
        "SELECT * FROM source_delivery WHERE school_id = ?",
        row -> row.uuid("source_id"),
        row ->
            row.with("problem", StoredJson.read(row, "problem", StoredMessage.class))
                .as(Delivered.class),
        school);
  }

  private List<Runnable> steps(@Nullable UUID justWritten) {
    Map<UUID, Delivered> left = new HashMap<>(delivered());
    List<Runnable> steps = new ArrayList<>();
    for (Source source : Source.ownedBy(tx, null)) {
      Delivered last = left.remove(source.id());
      boolean behind =
          last == null
              ? source.isFor(school)
              : last.revision() != source.revision() || last.problem() != null;
      if (behind) {
        boolean newcomer =
            last == null
                && !source.id().equals(justWritten)
                && wasAddedAfter(Version.firstAt(tx, source, now));
        steps.add(() -> give(source, currentFor(source), last, newcomer));
      }
    }
    // Removals go first, so that they free room in the plan for the new notices.
    left.keySet().forEach(removed -> steps.add(0, () -> takeAway(removed)));
    return steps;
  }

  /**
   * A school that cannot take it, as when its plan is full, does not keep it from the others.
   *
   * @param newcomer whether the school was added after this was published. What it has of the
   *     board's then came with another school's export, and is not its own to get back
   */
  private void give(
      Source source, SourceRows incoming, @Nullable Delivered last, boolean newcomer) {
    var store = new NoticeStore(tx, school, now);
    List<SourceRow> unknownClasses = new ArrayList<>();
    SourceRows here =
        incoming.readAt(store.school(), now).spelledBy(store.audiences(), unknownClasses::add);
    unknownClasses.removeIf(row -> store.audiences().isRetired(Audience.of(row.content())));
    StoredMessage problem =
        unknownClasses.isEmpty()
            ? null
            : StoredMessage.of(Message.of("board.no_such_class", unknownClasses.size()));
    int had = last == null ? 0 : last.version();
    boolean undone = source.version() < had;
    try {
      var merge =
          new Merge(store, source, undone ? RowMerge.Cause.BOARD_UNDO : RowMerge.Cause.DELIVERY);
      if (incoming.items().isEmpty()) {
        merge.leave(source.id());
      } else {
        merge.take(here, Map.of());
      }
      store.save(/* unattended= */ true);
      had = source.version();
      if (newcomer) {
        tx.update(
            "DELETE FROM source_item WHERE school_id = ? AND key IN (SELECT key FROM source_notice WHERE source_id = ?)",
            school,
            source.id());
      }
    } catch (Refusal refusal) {
      problem = StoredMessage.of(refusal);
    }
    tx.update(
        """
        INSERT INTO source_delivery (school_id, source_id, revision, version, problem) VALUES (?, ?, ?, ?, ?::jsonb)
        ON CONFLICT (school_id, source_id) DO UPDATE
        SET revision = excluded.revision, version = excluded.version, problem = excluded.problem
        """,
        school,
        source.id(),
        source.revision(),
        had,
        StoredJson.of(problem));
  }

  private SourceRows currentFor(Source source) {
    return source.isFor(school) ? Version.current(tx, source) : SourceRows.EMPTY;
  }

  private void takeAway(UUID source) {
    var store = new NoticeStore(tx, school, now);
    new Merge(store, Source.removed(source), RowMerge.Cause.UNDO).leave(null);
    store.save(/* unattended= */ true);
    tx.update("DELETE FROM source_delivery WHERE school_id = ? AND source_id = ?", school, source);
  }
}
