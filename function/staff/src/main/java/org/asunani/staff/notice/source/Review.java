package org.asunani.staff.notice.source;

import com.google.common.collect.Maps;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.notice.PersonalDetails;
import org.asunani.staff.school.Audience;

/**
 * The parts of a version that a person must approve before students get them. A preview shows it,
 * an admin's upload stops for it, and a feed keeps it until someone accepts it.
 *
 * @param going what it would remove or wipe the text of, if that is most of what is still to come
 *     or a sheet is not ready; then all of a feed's version waits
 * @param flags the items that seem to hold personal details
 */
public record Review(SourceRows version, List<SourceRow> going, List<Flag> flags) {
  /**
   * Finding personal details is slow. Rows past this bound wait, and the feed's next refresh checks
   * them.
   */
  static final int MAX_CHARS_OF_A_SWEEP = 1_000_000;

  /**
   * An item's personal details.
   *
   * @param mark the same while its title and details are, so one acceptance covers a whole series
   *     and an event that is moved
   * @param details empty if it has yet to be checked
   */
  public record Flag(String key, int line, String mark, List<String> details) {}

  static Review of(PersonalDetails rules, SourceRows current, SourceRows next, LocalDate today) {
    return new Review(
        next, going(current, next, today), flags(rules, current, next, Integer.MAX_VALUE));
  }

  /** Checks the items whose words students do not have already. */
  static List<Flag> flags(
      PersonalDetails rules, SourceRows current, SourceRows next, int maxChars) {
    Map<String, List<String>> found = new HashMap<>();
    current.items().forEach(item -> found.put(item.content().text(), List.of()));
    List<Flag> flags = new ArrayList<>();
    long checked = 0;
    for (SourceRow item : next.items()) {
      String text = item.content().text();
      if (!found.containsKey(text) && checked < maxChars) {
        checked += text.length();
        found.put(text, rules.in(item.content()));
      }
      List<String> details = found.get(text);
      if (details == null || !details.isEmpty()) {
        String mark = Fingerprint.of(details == null ? text : item.content().title() + details);
        flags.add(new Flag(item.key(), item.line(), mark, details == null ? List.of() : details));
      }
    }
    return flags;
  }

  /**
   * Empty unless most would go, or another cell is not ready. One deleted event is never most,
   * unless it empties the feed.
   */
  static List<SourceRow> going(SourceRows current, SourceRows next, LocalDate today) {
    List<SourceRow> toCome =
        current.items().stream().filter(item -> !item.content().isOver(today)).toList();
    Map<SourceRow, SourceRow> kept = successors(current.items(), next);
    Set<SourceRow> wiped = WipedTexts.among(kept);
    List<SourceRow> going =
        toCome.stream()
            .filter(item -> !kept.containsKey(item) || wiped.contains(item))
            .sorted(Comparator.comparing(Review::dayAndTitle))
            .toList();
    boolean most =
        2 * going.size() > toCome.size()
            && (going.size() > 1 || next.items().isEmpty() || !wiped.isEmpty());
    Set<String> accepted =
        WipedTexts.notReady(current).stream().map(SourceRow::key).collect(Collectors.toSet());
    List<SourceRow> notReady =
        WipedTexts.notReady(next).stream()
            .filter(item -> !item.content().isOver(today) && !accepted.contains(item.key()))
            .toList();
    return most || (!notReady.isEmpty() && !going.isEmpty()) ? going : notReady;
  }

  /** For each of these rows that the next version still has, its row there. */
  private static Map<SourceRow, SourceRow> successors(List<SourceRow> rows, SourceRows next) {
    Map<String, SourceRow> byKey = Maps.uniqueIndex(next.items(), SourceRow::key);
    Map<String, SourceRow> byName = new HashMap<>();
    next.items().forEach(item -> byName.putIfAbsent(dayAndTitle(item), item));
    Map<SourceRow, SourceRow> successors = new LinkedHashMap<>();
    for (SourceRow row : rows) {
      successors.compute(
          row, (same, none) -> byKey.getOrDefault(row.key(), byName.get(dayAndTitle(row))));
    }
    return successors;
  }

  /** What students would get in place of the texts that are wiped. */
  public List<SourceRow> wiped() {
    return Stream.concat(
            successors(going, version).values().stream(), WipedTexts.notReady(version).stream())
        .distinct()
        .toList();
  }

  private static String dayAndTitle(SourceRow item) {
    return item.content().day() + item.content().title();
  }

  /**
   * The version, with each flagged item as students have it now, or left out if it is new. A row's
   * key may change with its words, so what vanished from a new one's day and audience stays too.
   */
  SourceRows withoutFlagged(SourceRows current, UnaryOperator<Audience> spelling) {
    Set<String> flagged = flags.stream().map(Flag::key).collect(Collectors.toSet());
    Set<String> before = current.keys();
    Set<String> after = version.keys();
    Set<List<?>> held =
        version.items().stream()
            .filter(item -> flagged.contains(item.key()) && !before.contains(item.key()))
            .map(item -> dayAndAudience(item, spelling))
            .collect(Collectors.toSet());
    Predicate<SourceRow> stays =
        item ->
            after.contains(item.key())
                ? flagged.contains(item.key())
                : held.contains(dayAndAudience(item, UnaryOperator.identity()));
    return version.with(
        Stream.concat(
                version.items().stream().filter(item -> !flagged.contains(item.key())),
                current.items().stream().filter(stays))
            .toList());
  }

  private static List<?> dayAndAudience(SourceRow item, UnaryOperator<Audience> spelling) {
    return Arrays.asList(item.content().day(), spelling.apply(Audience.of(item.content())));
  }

  /** One item for each mark. */
  public Map<Flag, SourceRow> flagged() {
    Map<String, SourceRow> byKey = Maps.uniqueIndex(version.items(), SourceRow::key);
    Map<Flag, SourceRow> shown = new LinkedHashMap<>();
    Set<String> marks = new HashSet<>();
    for (Flag flag : flags) {
      if (marks.add(flag.mark())) {
        shown.put(flag, Objects.requireNonNull(byKey.get(flag.key())));
      }
    }
    return shown;
  }

  /** Names the first lines that seem to hold personal details. */
  public Optional<Message> personalLines() {
    String lines = FileText.lineNumbers(flags.stream().map(Flag::line).toList());
    return flags.isEmpty() ? Optional.empty() : Optional.of(Message.of("import.personal", lines));
  }

  public Message summary() {
    return going.isEmpty()
        ? Message.of("subscription.waits_personal", flags.size())
        : Message.of(
            wiped().isEmpty() ? "subscription.waits_removal" : "subscription.waits_wipe",
            going.size());
  }
}
