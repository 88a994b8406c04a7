package org.asunani.staff.notice;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.asunani.db.Columns;
import org.asunani.db.Tx;
import org.asunani.notice.Attachment;
import org.asunani.notice.NoticeContent;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.StoredJson;
import org.asunani.staff.calendar.closure.NoticeChange;
import org.asunani.staff.calendar.closure.NoticeClosures;
import org.asunani.staff.notice.StoredNotice.State;
import org.asunani.staff.notice.StoredNotice.Tie;
import org.asunani.staff.notice.translation.UnusedRenderings;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.school.YearEnd;
import org.jspecify.annotations.Nullable;

/**
 * The only writer of notices. It holds those that were loaded, with the changes that were put, and
 * writes nothing until {@link #save}. So a preview makes the very change that a write does. To
 * save, open it behind the school's lock.
 */
public final class NoticeStore {
  /**
   * Notices, erased ones included. Both tables are narrowed by the first condition, and the whole
   * by the second.
   */
  private static final String JOINED =
      """
      SELECT * FROM (SELECT * FROM notice WHERE school_id = ? AND %1$s) notice
        FULL JOIN (SELECT * FROM source_notice WHERE school_id = ? AND %1$s) origin USING (school_id, key)
      WHERE %2$s ORDER BY key
      """;

  private final Tx tx;
  private final School school;
  private final Instant now;
  private final Audiences audiences;
  private final Map<String, StoredNotice> stored = new HashMap<>();
  private final Map<String, StoredNotice> changed = new LinkedHashMap<>();
  private final SetMultimap<String, String> corrections = TreeMultimap.create();

  /** Tied notices are few, and any change may reach them, so they are always loaded. */
  public NoticeStore(Tx tx, SchoolId id, Instant now) {
    this.tx = tx;
    // Afresh, since the new year may have been started while this write waited for the lock.
    this.school = School.require(tx, id);
    this.now = now;
    this.audiences = new Audiences(tx, id);
    loadFew("SELECT unnest(ARRAY[key, corrects]) FROM notice WHERE corrects IS NOT NULL");
  }

  public Tx tx() {
    return tx;
  }

  public School school() {
    return school;
  }

  public Instant now() {
    return now;
  }

  public LocalDate today() {
    return school.today(now);
  }

  public Audiences audiences() {
    return audiences;
  }

  /** Those that have one of these as their own key or as their file's. */
  @CanIgnoreReturnValue
  public List<StoredNotice> loadKeys(Collection<String> keys) {
    String[] all = keys.toArray(String[]::new);
    return load(Columns.among("key") + " OR " + Columns.among("file_key"), all, all);
  }

  public List<StoredNotice> loadSource(UUID source) {
    return load("source_id = ?", source);
  }

  /** {@code condition} is on the columns of notice and of source_notice. */
  @CanIgnoreReturnValue
  public List<StoredNotice> load(String condition, Object... parameters) {
    return keep(
        JOINED.formatted("true", condition), Lists.asList(school.id(), school.id(), parameters));
  }

  /**
   * Those whose keys a query gives. Unlike {@link #load}, it does not go through the whole school.
   */
  @CanIgnoreReturnValue
  List<StoredNotice> loadFew(String keys, Object... parameters) {
    List<Object> each = Lists.asList(school.id(), parameters);
    return keep(
        JOINED.formatted("key = ANY (ARRAY(" + keys + "))", "true"), Iterables.concat(each, each));
  }

  private List<StoredNotice> keep(String query, Iterable<Object> parameters) {
    List<StoredNotice> rows =
        tx.list(query, StoredNotice::read, Iterables.toArray(parameters, Object.class));
    for (StoredNotice row : rows) {
      if (stored.putIfAbsent(row.key(), row) == null && row.original() != null) {
        corrections.put(row.original(), row.key());
      }
    }
    return rows.stream().map(row -> get(row.key())).toList();
  }

  /** Empty if it is erased. */
  Optional<StoredNotice> loadOne(String key) {
    loadFew("SELECT ?::text", key);
    return find(key).filter(it -> it.state() != State.ERASED);
  }

  @CanIgnoreReturnValue
  StoredNotice require(String key) {
    return loadOne(key).orElseThrow(() -> Refusal.of(Refusal.Code.NOT_FOUND, "notice.unknown"));
  }

  /** Among those that were loaded or put, as it now is. */
  public Optional<StoredNotice> find(String key) {
    return Optional.ofNullable(changed.getOrDefault(key, stored.get(key)));
  }

  public StoredNotice get(String key) {
    return find(key).orElseThrow();
  }

  public List<StoredNotice> correctionsOf(String key) {
    return corrections.get(key).stream().map(this::get).toList();
  }

  /** Whether it has been given other words since it was loaded. */
  boolean hasNewTextOrDays(String key) {
    StoredNotice before = stored.get(key);
    return before == null || !before.content().hasSameTextAndDays(get(key).content());
  }

  void put(StoredNotice notice) {
    find(notice.key())
        .map(StoredNotice::original)
        .ifPresent(original -> corrections.remove(original, notice.key()));
    if (notice.original() != null) {
      corrections.put(notice.original(), notice.key());
    }
    changed.put(notice.key(), notice);
  }

  public boolean isChanged() {
    return changed.values().stream().anyMatch(it -> !it.equals(stored.get(it.key())));
  }

  /** What the changes do to the notices' own rows. */
  public List<NoticeChange> changes() {
    List<NoticeChange> changes = new ArrayList<>();
    for (StoredNotice after : changedRows()) {
      StoredNotice before = stored.get(after.key());
      boolean wasActive = before != null && before.isActive();
      changes.add(
          new NoticeChange(
              (before == null ? after : before).notice(),
              after.notice(),
              wasActive,
              after.isActive(),
              after.state() == State.RETIRED));
    }
    return changes;
  }

  /** Refuses, and writes nothing, if the school has no room. Closures follow their notices. */
  public void save() {
    save(/* unattended= */ false);
  }

  /** {@code unattended}: nobody at the school is there to see what becomes of its closures. */
  public void save(boolean unattended) {
    List<NoticeChange> changes = changes();
    NoticeCapacity.require(tx, school, now, changes);
    NoticeClosures.follow(tx, school, now, changes, unattended);
    List<StoredNotice> rows = changedRows();
    write(rows.stream().filter(it -> it.state() != State.ERASED).toList());
    delete(rows.stream().filter(it -> it.state() == State.ERASED).map(StoredNotice::key).toList());
    writeOrigins();
    if (stored.values().stream().anyMatch(it -> !it.attachments().isEmpty())) {
      Attachments.deleteUnused(tx, school.id());
    }
    stored.putAll(changed);
    changed.clear();
  }

  /** After the school's year end has moved. */
  public static void keepInTheirYears(Tx tx, School school) {
    YearEnd.keepInTheirYears(tx, school, "notice");
  }

  /**
   * Leaves out those of which only the origin has changed, since that is stored in another table.
   */
  private List<StoredNotice> changedRows() {
    return newOrChangedIn(it -> it.from(null));
  }

  private List<StoredNotice> newOrChangedIn(Function<StoredNotice, @Nullable Object> part) {
    return changed.values().stream()
        .filter(
            it ->
                !stored.containsKey(it.key())
                    || !Objects.equals(part.apply(it), part.apply(stored.get(it.key()))))
        .toList();
  }

  private void write(List<StoredNotice> rows) {
    tx.batch(
        """
        INSERT INTO notice (school_id, key, title, body, class_name, year_group, school_year, first_day,
                            last_day, due, shown_from, shown_until, pinned, corrects, overtaken, written_on,
                            withdrawn_at, dropped, retired, attachments, updated_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (school_id, key) DO UPDATE SET
          title = excluded.title, body = excluded.body, class_name = excluded.class_name,
          year_group = excluded.year_group, school_year = excluded.school_year,
          first_day = excluded.first_day, last_day = excluded.last_day, shown_from = excluded.shown_from,
          shown_until = excluded.shown_until, pinned = excluded.pinned, corrects = excluded.corrects,
          due = excluded.due, overtaken = excluded.overtaken, written_on = excluded.written_on,
          dropped = excluded.dropped, retired = excluded.retired, revision = notice.revision + 1,
          attachments = excluded.attachments,
          withdrawn_at = CASE WHEN excluded.withdrawn_at IS NOT NULL
                              THEN coalesce(notice.withdrawn_at, excluded.withdrawn_at) END,
          updated_at = CASE WHEN excluded.withdrawn_at IS NULL
                            THEN excluded.updated_at ELSE notice.updated_at END
        """,
        rows,
        it -> {
          NoticeContent content = it.content();
          Tie tie = it.tie();
          return new Object[] {
            school.id(),
            it.key(),
            content.title(),
            content.body(),
            content.className(),
            content.yearGroup(),
            content.schoolYear(),
            content.firstDay(),
            content.lastDay(),
            content.due(),
            it.shownFrom(),
            content.shownUntil(),
            it.pinned(),
            it.original(),
            tie == null ? null : tie.overtaken(),
            tie == null ? null : tie.writtenOn(),
            it.isActive() ? null : now,
            it.state() == State.DROPPED,
            it.state() == State.RETIRED,
            Columns.of(it.attachments(), Attachment::name),
            now
          };
        });
  }

  private void delete(List<String> keys) {
    if (keys.isEmpty()) {
      return;
    }
    List<String> texts =
        tx.list(
            "DELETE FROM notice WHERE school_id = ? AND "
                + Columns.among("key")
                + " RETURNING text_hash(title, body)",
            row -> row.text("text_hash"),
            school.id(),
            keys.toArray(String[]::new));
    new UnusedRenderings(tx, school.id()).erase(Set.copyOf(texts));
  }

  /** Deletes withdrawn notices for good, and their words wherever else those are kept. */
  public void erase(List<String> keys, boolean droppedMayReturn) {
    for (String key : keys) {
      correctionsOf(key).forEach(correction -> put(correction.tied(null)));
      StoredNotice it = get(key);
      Origin origin = it.origin();
      boolean keptAway = it.source() != null && !(droppedMayReturn && it.state() == State.DROPPED);
      Origin tombstone =
          origin != null && keptAway
              ? new Origin(
                  it.source(),
                  it.fileKey(),
                  it.sourceText().tombstone(),
                  origin.listed(),
                  null,
                  null,
                  null)
              : null;
      put(it.tied(null).in(State.ERASED).from(tombstone));
    }
    save();
    String[] all = keys.toArray(String[]::new);
    tx.update(
        "UPDATE source_item SET said = NULL WHERE school_id = ? AND " + Columns.among("key"),
        school.id(),
        all);
    tx.update(
        "DELETE FROM closure WHERE school_id = ? AND lapsed AND notice_keys && ?::text[]",
        school.id(),
        all);
    // The question stays, since it may still be waiting for a teacher.
    tx.update(
        """
        UPDATE message SET answer = '…'
        WHERE school_id = ? AND EXISTS (SELECT FROM unnest(source_keys) used WHERE %s)
        """
            .formatted(Columns.among("used")),
        school.id(),
        all);
  }

  private void writeOrigins() {
    List<StoredNotice> moved = newOrChangedIn(StoredNotice::origin);
    tx.batch(
        "DELETE FROM source_notice WHERE school_id = ? AND key = ?",
        moved.stream().filter(it -> it.origin() == null).toList(),
        it -> new Object[] {school.id(), it.key()});
    tx.batch(
        """
        INSERT INTO source_notice (school_id, key, source_id, file_key, said, listed, unsettled_since, typed, agreed)
        VALUES (?, ?, ?::uuid, ?, ?::jsonb, ?, ?::jsonb, ?::jsonb, ?::jsonb)
        ON CONFLICT (school_id, key) DO UPDATE SET
          source_id = excluded.source_id, file_key = excluded.file_key, said = excluded.said,
          listed = excluded.listed, unsettled_since = excluded.unsettled_since, typed = excluded.typed,
          agreed = excluded.agreed
        """,
        moved.stream().filter(it -> it.origin() != null).toList(),
        it -> {
          Origin origin = requireNonNull(it.origin());
          return new Object[] {
            school.id(),
            it.key(),
            origin.source(),
            origin.fileKey(),
            StoredJson.of(origin.sourceText()),
            origin.listed(),
            StoredJson.of(origin.textBeforeConflict()),
            StoredJson.of(origin.typed()),
            StoredJson.of(origin.adoptedEdit())
          };
        });
  }
}
