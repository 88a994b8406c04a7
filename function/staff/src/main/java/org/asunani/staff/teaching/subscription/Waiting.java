package org.asunani.staff.teaching.subscription;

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
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.teaching.notice.PersonalDetails;
import org.asunani.staff.teaching.source.Wording;
import org.asunani.staff.teaching.subscription.Reading.Item;

/**
 * A version that is not applied, or not all of it, until a person has looked.
 *
 * @param going what it would remove, if that is most of what is still to come; then all of it waits
 * @param flags the items that wait because they seem to hold personal details
 */
public record Waiting(Reading version, List<Item> going, List<Flag> flags) {
  /** The rules are slow. What lies beyond waits, and the next reading goes on with it. */
  private static final int MAX_CHARS_CHECKED = 1_000_000;

  /**
   * An item's personal details.
   *
   * @param mark the same while its title and details are, so one acceptance covers a whole series
   *     and an event that is moved
   * @param details empty if it has yet to be checked
   */
  public record Flag(String key, String mark, List<String> details) {}

  /** Checks the items whose words students do not have already. */
  public static List<Flag> flags(PersonalDetails rules, Reading current, Reading next) {
    Map<String, List<String>> found = new HashMap<>();
    current.items().forEach(item -> found.put(item.text(), List.of()));
    List<Flag> flags = new ArrayList<>();
    long checked = 0;
    for (Item item : next.items()) {
      String text = item.text();
      if (!found.containsKey(text) && checked < MAX_CHARS_CHECKED) {
        checked += text.length();
        found.put(text, rules.in(item.notice()));
      }
      List<String> details = found.get(text);
      if (details == null) {
        flags.add(new Flag(item.key(), Fingerprint.of(text), List.of()));
      } else if (!details.isEmpty()) {
        flags.add(new Flag(item.key(), Fingerprint.of(item.said().title() + details), details));
      }
    }
    return flags;
  }

  /** Empty unless most would go. One deleted event is never most, unless it empties the feed. */
  public static List<Item> mostThatWouldGo(Reading current, Reading next, LocalDate today) {
    Set<String> keys = keys(next);
    Set<String> same = next.items().stream().map(Waiting::dayAndTitle).collect(Collectors.toSet());
    List<Item> toCome = current.items().stream().filter(item -> item.isToCome(today)).toList();
    List<Item> going =
        toCome.stream()
            .filter(item -> !keys.contains(item.key()) && !same.contains(dayAndTitle(item)))
            .sorted(Comparator.comparing(Waiting::dayAndTitle))
            .toList();
    boolean most = 2 * going.size() > toCome.size() && (going.size() > 1 || keys.isEmpty());
    return most ? going : List.of();
  }

  private static String dayAndTitle(Item item) {
    return item.said().firstDay() + item.said().title();
  }

  /**
   * The version, with each flagged item as students have it now, or left out if it is new. A row's
   * key may change with its words, so what vanished from a new one's day and audience stays too.
   */
  Reading withoutFlagged(Reading current, UnaryOperator<Wording> spelling) {
    Set<String> flagged = flags.stream().map(Flag::key).collect(Collectors.toSet());
    Set<String> before = keys(current);
    Set<String> after = keys(version);
    Set<List<?>> held =
        version.items().stream()
            .filter(item -> flagged.contains(item.key()) && !before.contains(item.key()))
            .map(item -> dayAndAudience(spelling.apply(item.said())))
            .collect(Collectors.toSet());
    Predicate<Item> stays =
        item ->
            after.contains(item.key())
                ? flagged.contains(item.key())
                : held.contains(dayAndAudience(item.said()));
    return version.with(
        Stream.concat(
                version.items().stream().filter(item -> !flagged.contains(item.key())),
                current.items().stream().filter(stays))
            .toList());
  }

  private static Set<String> keys(Reading reading) {
    return reading.items().stream().map(Item::key).collect(Collectors.toSet());
  }

  private static List<?> dayAndAudience(Wording said) {
    return Arrays.asList(said.firstDay(), said.className(), said.yearGroup());
  }

  /** One item for each mark. */
  public Map<Flag, Item> flagged() {
    Map<String, Item> byKey = Maps.uniqueIndex(version.items(), Item::key);
    Map<Flag, Item> shown = new LinkedHashMap<>();
    Set<String> marks = new HashSet<>();
    for (Flag flag : flags) {
      if (marks.add(flag.mark())) {
        shown.put(flag, Objects.requireNonNull(byKey.get(flag.key())));
      }
    }
    return shown;
  }

  public Message summary() {
    return going.isEmpty()
        ? Message.of("subscription.waits_personal", flags.size())
        : Message.of("subscription.waits_removal", going.size());
  }
}
