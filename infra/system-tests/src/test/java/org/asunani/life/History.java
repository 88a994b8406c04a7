package org.asunani.life;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Comparators;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.asunani.testing.SeenNotice;

/**
 * What people have written and withdrawn, and what must follow from that for students. The console
 * and the student function share one rule, so their agreeing would not show a fault in it.
 */
final class History {
  static final LocalDate THIS_YEAR = LocalDate.of(2026, 4, 1);
  static final LocalDate NEXT_YEAR = LocalDate.of(2027, 4, 1);

  /** The first day of the year in force. */
  LocalDate year = THIS_YEAR;

  // By text.
  private final SetMultimap<String, Row> written = HashMultimap.create();
  private final Map<String, Origin> originOfText = new HashMap<>();
  private final Map<String, LocalDate> lastYear = new HashMap<>();
  private final Set<String> mayHaveMoved = new HashSet<>();

  // By key.
  private final SetMultimap<String, Origin> origins = HashMultimap.create();
  private final Map<String, Origin> lastOrigin = new HashMap<>();
  private final Set<String> everForAClass = new HashSet<>();
  private final Set<String> tied = new HashSet<>();
  private final Set<String> setByHand = new HashSet<>();
  private final Set<String> widened = new HashSet<>();
  private final Set<String> withdrawn = new HashSet<>();
  private final Set<String> erased = new HashSet<>();
  private final Set<String> sourceRemoved = new HashSet<>();

  // Of the step that has yet to be checked.
  private final Map<String, Origin> offered = new HashMap<>();
  private final List<Row> due = new ArrayList<>();
  private final Set<String> renewed = new HashSet<>();

  LocalDate yearOf(LocalDate day) {
    return day != null && !day.isBefore(NEXT_YEAR) ? NEXT_YEAR : year;
  }

  void typed(Draft draft) {
    wrote(draft.row(), draft.year);
    // Only an erased notice's key can be published under again.
    withdrawn.remove(draft.key);
    if (draft.corrects != null) {
      tied.addAll(List.of(draft.key, draft.corrects));
    }
    if (draft.from != null || draft.until != null) {
      setByHand.add(draft.key);
      if (tied.contains(draft.key)) {
        setByHand.addAll(tied);
      }
    }
  }

  /** Tied notices may move together, and a teacher who moves one has then chosen for all. */
  void readdressed(String key, boolean toAll, List<Listed> listed) {
    if (toAll) {
      widened.add(key);
    } else {
      widened.remove(key);
    }
    setByHand.add(key);
    if (tied.contains(key)) {
      setByHand.addAll(tied);
      listed.stream()
          .filter(each -> tied.contains(each.key()))
          .forEach(each -> lastYear.put(each.text(), NEXT_YEAR));
    }
    // A correction follows the notice that a teacher moves, which may now be for all.
    mayHaveMoved.addAll(written.keySet());
  }

  void accepted(Origin origin, List<Row> rows, List<Row> before) {

    for (Row row : rows) {
      if (!wasWritten(row.title(), row.text(), row.day()) && mustShow(origin, row)) {
        due.add(row);
      }
      if (origin.isImported() || !before.contains(row)) {
        wrote(row, yearOf(row.day()));
      }
      originOfText.put(row.text(), origin);
      offered.put(row.text(), origin);
    }
  }

  void removed(Origin origin) {

    origins.keySet().stream()
        .filter(key -> origins.containsEntry(key, origin))
        .forEach(sourceRemoved::add);
  }

  void withdrew(List<String> keys) {
    withdrawn.addAll(keys);
    keys.forEach(erased::remove);
  }

  /** {@code named} are on its check page, and {@code stands} tells which others came back. */
  void restored(String key, List<String> named, Predicate<String> stands) {
    withdrawn.stream().filter(stands).forEach(renewed::add);
    renewed.addAll(named);
    if (tied.contains(key)) {
      renewed.addAll(tied.stream().filter(stands).toList());
    }
    withdrawn.removeAll(renewed);
  }

  void erased(String key) {
    withdrawn.add(key);
    erased.add(key);
  }

  /** Returns how many changed rows it looked for. {@code seen} is by class. */
  int check(List<Listed> listed, Map<String, Map<String, SeenNotice>> seen) {
    listed.forEach(this::learn);
    seen.forEach(
        (className, notices) -> {
          notices.values().forEach(notice -> check(className, notice));
          due.stream()
              .filter(row -> row.isFor(className))
              .forEach(row -> checkArrived(row, className, notices.values()));
        });
    int rows = due.size();
    due.clear();
    offered.clear();
    renewed.clear();
    return rows;
  }

  private void check(String className, SeenNotice notice) {
    assertThat(withdrawn)
        .withFailMessage("Withdrawn, but shown: %s sees %s", className, notice)
        .doesNotContain(notice.key());
    boolean follows = notice.corrects() != null;
    if (follows) {
      tied.addAll(List.of(notice.key(), notice.corrects()));
    }
    // A text that stands beneath another may be listed under that one's day.
    boolean whole =
        follows
            ? written.get(notice.text()).stream().anyMatch(it -> it.title().equals(notice.title()))
            : wasWritten(notice.title(), notice.text(), notice.day());
    assertThat(whole).withFailMessage("A blend: %s sees %s", className, notice).isTrue();
    if (follows && mayHaveMoved.contains(notice.text())) {
      lastYear.merge(notice.text(), year, Comparators::max);
    }
    assertThat(lastYear.get(notice.text()))
        .withFailMessage("Last year's: %s sees %s", className, notice)
        .isAfterOrEqualTo(year);
  }

  private static void checkArrived(Row row, String className, Collection<SeenNotice> notices) {
    assertThat(notices)
        .withFailMessage("A source's change is missing: %s lacks %s in %s", className, row, notices)
        .map(notice -> Arrays.<Object>asList(notice.title(), notice.text(), notice.day()))
        .contains(Arrays.asList(row.title(), row.text(), row.day()));
  }

  private void learn(Listed notice) {
    Origin origin = originOfText.get(notice.text());
    if (origin != null) {
      origins.put(notice.key(), origin);
      if (!withdrawn.contains(notice.key())) {
        lastOrigin.put(notice.key(), origin);
      }
    }
    if (written.get(notice.text()).stream().anyMatch(row -> !row.audience().isEmpty())) {
      everForAClass.add(notice.key());
    }
    if (widened.contains(notice.key())) {
      // A teacher's audience outlasts a change of the row, and the whole school has no year.
      lastYear.put(notice.text(), NEXT_YEAR);
    }
    if (renewed.contains(notice.key())) {
      lastYear.merge(notice.text(), year, Comparators::max);
    }
    if (notice.live() && withdrawn.contains(notice.key()) && isNew(notice.key(), notice.text())) {
      withdrawn.remove(notice.key());
    }
    if (notice.live() && offered.containsKey(notice.text())) {
      sourceRemoved.remove(notice.key());
    }
  }

  /** Whether this step's source may give a withdrawn notice's key to a new notice. */
  private boolean isNew(String key, String text) {
    Origin origin = offered.get(text);
    return origin != null
        && (sourceRemoved.contains(key)
            || (year.equals(NEXT_YEAR) && everForAClass.contains(key))
            || (erased.contains(key)
                && (origin != lastOrigin.get(key) || origin == Origin.UNNAMED_KEYLESS)));
  }

  /**
   * Not if it is another year's, or may be a notice that a teacher withdrew, timed or readdressed.
   */
  private boolean mustShow(Origin origin, Row row) {
    boolean ofThisYear =
        row.audience().isEmpty()
            || row.day() == null
            || row.day().isBefore(NEXT_YEAR) == year.equals(THIS_YEAR);
    // Without keys of its own, a row may be taken for any that a source had.
    Predicate<String> mayBeIt =
        key ->
            origin.hasKeys()
                ? key.startsWith(row.key()) || origins.containsEntry(key, origin)
                : origins.containsKey(key);
    // A row whose day is over does not bring back a notice that ended with its year.
    boolean over = year.equals(NEXT_YEAR) && row.day() != null && row.day().isBefore(NEXT_YEAR);
    return ofThisYear
        && !(over && everForAClass.stream().anyMatch(mayBeIt))
        && withdrawn.stream().noneMatch(mayBeIt)
        && setByHand.stream().noneMatch(mayBeIt);
  }

  private void wrote(Row row, LocalDate forYear) {
    written.put(row.text(), row);
    lastYear.merge(row.text(), row.audience().isEmpty() ? NEXT_YEAR : forYear, Comparators::max);
  }

  private boolean wasWritten(String title, String text, LocalDate day) {
    return written.get(text).stream()
        .anyMatch(row -> row.title().equals(title) && Objects.equals(row.day(), day));
  }
}
