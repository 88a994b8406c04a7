package org.asunani.staff.notice.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.RowMerge;
import org.asunani.staff.notice.StoredNotice;
import org.asunani.staff.notice.StoredNotice.State;
import org.asunani.staff.notice.source.Changes.Effect;
import org.asunani.staff.notice.source.Version.StoredRow;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/**
 * Brings one school's notices into line with a version of a source. It only puts its changes into
 * the store, so a preview and a write are the same merge.
 */
final class Merge {
  private final NoticeStore store;
  private final Source source;
  private final RowMerge.Cause cause;
  private final RowMerge rowMerge;
  private final List<StoredNotice> own;
  private final List<StoredRow> lastRows;
  private final Map<String, StoredRow> nextRows = new LinkedHashMap<>();
  private final List<Changes.OfNotice> changes = new ArrayList<>();

  Merge(NoticeStore store, Source source, RowMerge.Cause cause) {
    this.store = store;
    this.source = source;
    this.cause = cause;
    rowMerge = new RowMerge(store, cause);
    own = store.loadSource(source.id());
    lastRows = source.isBoards() ? List.of() : Version.rows(store.tx(), source);
  }

  Changes changes() {
    return new Changes(changes);
  }

  /**
   * Takes the next version, whose audiences are as the school spells them.
   *
   * @param exported by their file's keys, the rows that also have a pin, a time of appearing or a
   *     tie
   */
  @CanIgnoreReturnValue
  Merge take(SourceRows incoming, Map<String, Notice> exported) {
    Map<String, StoredNotice> matches =
        new KeyMatcher(store, source, rowMerge, cause == RowMerge.Cause.IMPORT)
            .of(incoming, own, lastRows);
    Map<String, StoredRow> before = Maps.uniqueIndex(lastRows, StoredRow::key);
    Map<String, String> keys = new HashMap<>();
    incoming.items().forEach(row -> keys.put(row.key(), keyOf(row.key(), matches.get(row.key()))));
    for (SourceRow row : incoming.items()) {
      StoredNotice notice = matches.get(row.key());
      String key = requireNonNull(keys.get(row.key()));
      if (notice == null) {
        add(row, key, exported.get(row.key()), keys);
      } else if (source.id().equals(notice.source()) || takesOver(notice, row, before.get(key))) {
        mergeRow(row.line(), store.get(key), source.id(), row.key(), row.content());
        boolean fromAnother =
            !source.id().equals(notice.source()) && notice.state() != State.DROPPED;
        boolean startedAgain = notice.state() == State.RETIRED && store.get(key).isActive();
        addToVersion(store.get(key), row.hasUid(), fromAnother || startedAgain);
      } else {
        recordEffect(row.line(), notice, notice, row.content());
        Optional.ofNullable(before.get(key))
            .ifPresent(
                same ->
                    nextRows.put(
                        key,
                        new StoredRow(key, same.fileKey(), same.content(), same.hasUid(), false)));
      }
    }
    for (StoredNotice left : own) {
      if (left.isListedBy(source.id()) && !nextRows.containsKey(left.key())) {
        if (source.kind() == Source.Kind.UNNAMED) {
          addToVersion(left, false, false);
        } else {
          drop(left, source.id());
        }
      }
    }
    return this;
  }

  /** Goes back to the rows of the version before. What the undone one took over is given back. */
  void undo(List<StoredRow> earlier) {
    Map<String, StoredRow> rows = Maps.uniqueIndex(earlier, StoredRow::key);
    Set<String> taken =
        lastRows.stream().filter(StoredRow::taken).map(StoredRow::key).collect(toSet());
    Set<String> returned = giveBack(taken::contains);
    Set<String> undone = lastRows.stream().map(StoredRow::key).collect(toSet());
    for (StoredNotice notice : Iterables.filter(own, it -> !returned.contains(it.key()))) {
      StoredRow row = taken.contains(notice.key()) ? null : rows.get(notice.key());
      NoticeContent content = row == null ? null : row.content();
      if (row == null || (content != null && !store.audiences().has(Audience.of(content)))) {
        if (undone.contains(notice.key())) {
          drop(notice, source.id());
        }
      } else if (content != null) {
        mergeRow(0, store.get(notice.key()), source.id(), row.fileKey(), content);
      } else if (notice.state() == State.DROPPED) {
        mergeRow(0, store.get(notice.key()), source.id(), row.fileKey(), notice.sourceText());
      }
    }
  }

  /**
   * Gives back what the source took over, and drops the rest. {@code keeper} is the source, unless
   * that is removed for good.
   */
  void leave(@Nullable UUID keeper) {
    Set<String> returned = giveBack(any -> true);
    own.stream()
        .filter(it -> !returned.contains(it.key()) && (keeper == null || it.isListedBy(keeper)))
        .forEach(it -> drop(it, keeper));
  }

  /** If so, saving it makes no version and writes no notice. */
  boolean changesNothing() {
    return !store.isChanged()
        && lastRows.stream().map(StoredRow::key).collect(toSet()).equals(nextRows.keySet());
  }

  /**
   * Stores the notices and the version of a school's source. Returns the source as it then stands.
   */
  @CanIgnoreReturnValue
  Source save(String fileName) {
    if (changesNothing()) {
      return source.kind() == Source.Kind.UNNAMED ? source : source.save(store.tx());
    }
    store.save(/* unattended= */ cause == RowMerge.Cause.REFRESH);
    return Version.add(
        store.tx(), source, store.now(), fileName, List.copyOf(nextRows.values()), List.of());
  }

  /** Two sources may use one key. Each then has a notice of its own. */
  private String keyOf(String fileKey, @Nullable StoredNotice notice) {
    if (notice != null) {
      return notice.key();
    }
    return store.find(fileKey).isEmpty()
        ? fileKey
        : StoredNotice.keyBeside(fileKey, List.of(source.id(), source.revision()));
  }

  private void add(SourceRow row, String key, @Nullable Notice exported, Map<String, String> keys) {
    Notice whole = exported == null ? row.content().notice(key) : exported;
    String original = keys.get(whole.corrects());
    boolean erased =
        original != null
            && store.find(original).filter(it -> it.state() == State.ERASED).isPresent();
    rowMerge.add(
        key, whole.correcting(erased ? null : original), source.id(), row.key(), row.content());
    recordEffect(row.line(), null, store.get(key), row.content());
    addToVersion(store.get(key), row.hasUid(), false);
  }

  /** An unchanged row does not take its notice back from a source that has changed it since. */
  private boolean takesOver(StoredNotice notice, SourceRow row, @Nullable StoredRow before) {
    if (source.kind() == Source.Kind.UNNAMED) {
      return notice.state() == State.DROPPED
          || notice.state() == State.RETIRED
          || (notice.isOrphaned() && !notice.isActive())
          || !rowMerge.repeats(notice, row.content());
    }
    NoticeContent content = before == null ? null : before.content();
    return cause == RowMerge.Cause.IMPORT
        || content == null
        || !content.inYear(null).equals(row.content().inYear(null));
  }

  /**
   * Returns notices that this source took over to the latest other source that still has them, or
   * else to the teacher. Gives their keys.
   */
  private Set<String> giveBack(Predicate<String> keys) {
    Set<String> left =
        own.stream()
            .filter(it -> it.isListedBy(source.id()))
            .map(StoredNotice::key)
            .filter(keys)
            .collect(toCollection(TreeSet::new));
    Set<String> all = Set.copyOf(left);
    for (Source other :
        left.isEmpty() ? List.<Source>of() : Source.ownedBy(store.tx(), store.school().id())) {
      for (StoredRow row :
          other.id().equals(source.id()) ? List.<StoredRow>of() : Version.rows(store.tx(), other)) {
        NoticeContent content = row.content();
        if (content != null
            && store.audiences().has(Audience.of(content))
            && left.remove(row.key())) {
          mergeRow(0, store.get(row.key()), other.id(), row.fileKey(), content);
        }
      }
    }
    for (String key : List.copyOf(left)) {
      StoredNotice before = store.get(key);
      if (rowMerge.giveBackTyped(before) && left.remove(key)) {
        recordEffect(0, before, store.get(key), store.get(key).content());
      }
    }
    return Sets.difference(all, left);
  }

  private void mergeRow(
      int line, StoredNotice notice, UUID by, String fileKey, NoticeContent content) {
    long overtaken = overtaken(notice.key());
    rowMerge.mergeFromSource(notice, by, fileKey, content);
    StoredNotice after = store.get(notice.key());
    if (after.isActive() && (overtaken(notice.key()) > overtaken || after.hasConflict())) {
      changes.add(
          new Changes.OfNotice(
              line, content.notice(notice.key()), Effect.CONFLICT, notice.notice()));
    } else {
      recordEffect(line, notice, after, content);
    }
  }

  private long overtaken(String key) {
    return store.correctionsOf(key).stream().filter(StoredNotice::isOvertaken).count();
  }

  private void drop(StoredNotice loaded, @Nullable UUID keeper) {
    StoredNotice notice = store.get(loaded.key());
    rowMerge.drop(notice, keeper);
    if (notice.isActive()) {
      changes.add(new Changes.OfNotice(0, notice.notice(), Effect.GONE, null));
    }
  }

  private void addToVersion(StoredNotice notice, boolean hasUid, boolean taken) {
    NoticeContent content =
        notice.state() == State.ERASED ? null : requireNonNull(notice.origin()).sourceText();
    nextRows.put(
        notice.key(), new StoredRow(notice.key(), notice.fileKey(), content, hasUid, taken));
  }

  private void recordEffect(
      int line, @Nullable StoredNotice before, StoredNotice after, NoticeContent content) {
    boolean edited = !after.content().inYear(null).equals(content.inYear(null));
    Effect effect;
    Notice shown = null;
    if (!after.isActive()) {
      effect = Effect.WITHDRAWN;
    } else if (before != null && before.isActive() && !before.content().equals(after.content())) {
      effect = Effect.CHANGED;
      shown = before.notice();
    } else if (edited) {
      effect = Effect.EDITED;
      shown = after.notice();
    } else {
      effect = before != null && before.isActive() ? Effect.UNCHANGED : Effect.NEW;
    }
    changes.add(
        new Changes.OfNotice(
            line, content.inYear(after.content().schoolYear()).notice(after.key()), effect, shown));
  }
}
