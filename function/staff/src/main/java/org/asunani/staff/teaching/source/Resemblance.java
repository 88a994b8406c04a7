package org.asunani.staff.teaching.source;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.teaching.importing.ImportChoices;
import org.asunani.staff.teaching.importing.NoticeFile.Entry;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a file without keys is an earlier source, revised. It goes by what is said of each
 * day and never by the file's name, since next month's menu has this month's name and dishes.
 */
public final class Resemblance {
  /** Undated texts as short as "Club 1" and "Club 2" are alike, and yet no revision. */
  private static final int MIN_UNDATED_CHARS = 20;

  /** A longer file must repeat this many of a source's notices to count as that one, extended. */
  private static final int MIN_REPEATS_OF_A_PART = 3;

  private static final String CURRENT_ITEMS =
      """
      FROM notice_source source
      JOIN source_item item ON (item.school_id, item.source_id, item.version) = (source.school_id, source.id, source.version)
      LEFT JOIN notice ON (notice.school_id, notice.key) = (item.school_id, item.key)
      WHERE source.school_id = ? AND (notice.key IS NULL OR notice.source_id = source.id)
      """;

  /** {@code exact}: whether {@code words} are the source's own, and not a teacher's. */
  private record Earlier(UUID source, String fileKey, @Nullable Wording words, boolean exact) {
    static Earlier read(Row row) {
      Wording said = StoredJson.wording(row, "said");
      boolean byHand = said == null && row.textOrNull("title") != null;
      return new Earlier(
          row.uuid("id"),
          row.text("file_key"),
          byHand ? Wording.of(Notice.read(row)) : said,
          said != null);
    }
  }

  private final Multiset<UUID> sizes = HashMultiset.create();
  private final Multiset<UUID> repeated = HashMultiset.create();
  private final Multiset<UUID> unchanged = HashMultiset.create();
  private final Likeness likeness = new Likeness();
  private boolean hasNews;
  private final List<Source> alike;

  private Resemblance(Tx tx, SchoolId school, List<Incoming> rows) {
    tx.forEach(
        "SELECT source.id, count(*) " + CURRENT_ITEMS + " GROUP BY source.id",
        row -> sizes.add(row.uuid("id"), row.integer("count")),
        school);
    compare(rows, near(tx, school, rows));
    alike =
        Source.all(tx, school).stream()
            .filter(source -> mostlyRepeats(source.id(), rows.size()))
            .toList();
  }

  /** Whether the rows mostly repeat a source that was read with these choices. */
  static boolean repeats(Tx tx, SchoolId school, List<Incoming> rows, ImportChoices choices) {
    return new Resemblance(tx, school, rows)
        .alike.stream().anyMatch(source -> source.choices().equals(choices));
  }

  /**
   * The school's own source that rows without keys mostly repeat, unless they are just what it
   * already has.
   */
  static Optional<Source> revisedBy(Tx tx, SchoolId school, List<Incoming> rows) {
    if (Incoming.areKeyed(rows)) {
      return Optional.empty();
    }
    var found = new Resemblance(tx, school, rows);
    if (found.alike.stream().anyMatch(source -> found.isSameAs(source.id()))) {
      return Optional.empty();
    }
    Set<UUID> boards = Sources.fromBoard(tx, school);
    return found.alike.stream()
        .filter(source -> !boards.contains(source.id()))
        .max(Comparator.comparing(source -> found.repeated.count(source.id())));
  }

  /** Of the sources that are {@code eligible}, the one that the entries mostly repeat. */
  public static Optional<Source> repeatedBy(
      Tx tx, SchoolId school, List<Entry> entries, Predicate<Source> eligible) {
    if (entries.isEmpty()) {
      return Optional.empty();
    }
    var found = new Resemblance(tx, school, Incoming.of(tx, school, entries));
    return found.alike.stream()
        .filter(eligible)
        .max(Comparator.comparing(source -> found.repeated.count(source.id())));
  }

  /** The notices that have one of the rows' keys or days. */
  private static List<Earlier> near(Tx tx, SchoolId school, List<Incoming> rows) {
    return tx.list(
        "SELECT source.id, item.file_key, item.said, notice.* "
            + CURRENT_ITEMS
            + """
              AND (item.file_key IN (SELECT unnest(?::text[]))
                OR coalesce(item.said ->> 'firstDay', notice.first_day::text, '') IN (SELECT unnest(?::text[])))
              """,
        Earlier::read,
        school,
        rows.stream().map(Incoming::fileKey).toArray(String[]::new),
        rows.stream().map(row -> day(row.said())).distinct().toArray(String[]::new));
  }

  private void compare(List<Incoming> rows, List<Earlier> earlier) {
    Map<String, List<Earlier>> byKey = earlier.stream().collect(groupingBy(Earlier::fileKey));
    Map<String, List<Earlier>> byDay =
        earlier.stream()
            .filter(each -> each.words() != null)
            .collect(groupingBy(each -> day(Objects.requireNonNull(each.words()))));
    for (Incoming row : rows) {
      Set<UUID> repeats = new HashSet<>();
      boolean known = false;
      for (Earlier same : byKey.getOrDefault(row.fileKey(), List.of())) {
        repeats.add(same.source());
        if (!same.exact() || row.said().equals(same.words())) {
          unchanged.add(same.source());
          known = true;
        }
      }
      if (!known) {
        hasNews = true;
        addAlike(row.said(), byDay.getOrDefault(day(row.said()), List.of()), repeats);
      }
      repeated.addAll(repeats);
    }
  }

  private void addAlike(Wording said, List<Earlier> sameDay, Set<UUID> sources) {
    if (said.firstDay() == null
        && said.title().length() + said.body().length() < MIN_UNDATED_CHARS) {
      return;
    }
    for (int i = 0; i < sameDay.size() && !likeness.isSpent(); i++) {
      Earlier other = sameDay.get(i);
      Wording words = Objects.requireNonNull(other.words());
      boolean sameReaders =
          said.hasAudienceOf(words) || said.isForEveryone() || words.isForEveryone();
      if (sameReaders
          && !sources.contains(other.source())
          && likeness.of(said, words) >= Likeness.ALIKE) {
        sources.add(other.source());
      }
    }
  }

  private boolean mostlyRepeats(UUID source, int rows) {
    int repeats = repeated.count(source);
    return 2 * repeats >= rows
        || (repeats >= MIN_REPEATS_OF_A_PART && 2 * repeats > sizes.count(source));
  }

  private boolean isSameAs(UUID source) {
    return !hasNews && unchanged.count(source) == sizes.count(source);
  }

  private static String day(Wording wording) {
    LocalDate first = wording.firstDay();
    return first == null ? "" : first.toString();
  }
}
