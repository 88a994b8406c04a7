package org.asunani.staff.notice.source;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.calendar.closure.Closures;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.RowMerge;
import org.asunani.staff.notice.StoredNotice;

/** Finds, by their keys, which of a school's notices the rows of a source's next version are. */
final class KeyMatcher {
  private final NoticeStore store;
  private final Source source;
  private final RowMerge rowMerge;
  private final boolean byPerson;
  private final Map<UUID, Source> others;

  KeyMatcher(NoticeStore store, Source source, RowMerge rowMerge, boolean byPerson) {
    this.store = store;
    this.source = source;
    this.rowMerge = rowMerge;
    this.byPerson = byPerson;
    Tx tx = store.tx();
    others =
        Maps.uniqueIndex(
            Iterables.concat(Source.ownedBy(tx, store.school().id()), Source.ownedBy(tx, null)),
            Source::id);
  }

  /** The notice of each row that has one, by the row's key. {@code last} is the version before. */
  Map<String, StoredNotice> of(
      SourceRows incoming, List<StoredNotice> own, List<Version.StoredRow> last) {
    ListMultimap<String, StoredNotice> byFileKey = ArrayListMultimap.create();
    for (StoredNotice notice : store.loadKeys(incoming.keys())) {
      byFileKey.put(notice.fileKey(), notice);
      byFileKey.put(notice.key(), notice);
    }
    Set<String> had = last.stream().map(Version.StoredRow::key).collect(toSet());
    Map<String, StoredNotice> matches = new HashMap<>();
    Set<String> used = new HashSet<>();
    List<SourceRow> unmatched = new ArrayList<>();
    for (SourceRow row : incoming.items()) {
      byFileKey.get(row.key()).stream()
          .filter(it -> !used.contains(it.key()) && mayBe(row, it, had.contains(it.key())))
          .min(
              comparing((StoredNotice it) -> !it.isListedBy(source.id()))
                  .thenComparing(it -> !source.id().equals(it.source()))
                  .thenComparing(it -> !it.isActive())
                  .thenComparing(it -> !it.key().equals(row.key())))
          .filter(it -> used.add(it.key()))
          .ifPresentOrElse(it -> matches.put(row.key(), it), () -> unmatched.add(row));
    }
    if (source.kind() != Source.Kind.UNNAMED) {
      List<StoredNotice> listed = own.stream().filter(it -> it.isListedBy(source.id())).toList();
      boolean sameSpan = 2 * matches.size() >= Math.min(incoming.items().size(), listed.size());
      List<StoredNotice> left = listed.stream().filter(it -> !used.contains(it.key())).toList();
      boolean daily = incoming.isDaily() || (incoming.items().size() == 1 && listed.size() == 1);
      Set<String> closing =
          Closures.of(store.tx(), store.school().id()).stream()
              .flatMap(it -> it.noticeKeys().stream())
              .collect(toSet());
      matches.putAll(
          new RevisedRowMatcher(unmatched, left, store.today())
              .pairs(sameSpan, it -> daily || closing.contains(it.key())));
      // A row that a teacher withdrew may be taken out of the file, and come back on another day.
      List<StoredNotice> away =
          own.stream()
              .filter(it -> !it.isListedBy(source.id()) && !used.contains(it.key()))
              .filter(
                  it ->
                      it.state() == StoredNotice.State.WITHDRAWN
                          || it.state() == StoredNotice.State.ERASED)
              .toList();
      unmatched.removeIf(row -> matches.containsKey(row.key()));
      matches.putAll(
          new RevisedRowMatcher(unmatched, away, store.today())
              .pairs(/* sameSpan= */ false, it -> false));
    }
    return matches;
  }

  private boolean mayBe(SourceRow row, StoredNotice notice, boolean hadIt) {
    Source owner = others.get(notice.source());
    boolean free =
        notice.source() == null || (owner != null && owner.kind() == Source.Kind.UNNAMED);
    if (source.kind() == Source.Kind.UNNAMED) {
      // The key that the console shows names a notice too.
      return free
          || (owner != null && !owner.isBoards())
          || rowMerge.repeats(notice, row.content());
    } else if (source.id().equals(notice.source())) {
      return notice.fileKey().equals(row.key());
    }
    // Nobody at the school sees a preview of a feed or of the board's, so those overwrite nothing.
    // The key of a typed one is unique, and can only have come with a school's export.
    return free
        && (byPerson
            || hadIt
            || source.kind() == Source.Kind.TYPED
            || rowMerge.repeats(notice, row.content())
            || isLeftOver(notice, row.content()));
  }

  /** From a source that was removed. A key such as 1 may by now be another event's. */
  private static boolean isLeftOver(StoredNotice notice, NoticeContent row) {
    NoticeContent content = notice.sourceText();
    return notice.isOrphaned()
        && !notice.isActive()
        && (content.title().equals(row.title())
            || (row.day() != null && row.day().equals(content.day())));
  }
}
