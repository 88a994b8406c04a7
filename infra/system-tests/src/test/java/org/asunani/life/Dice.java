package org.asunani.life;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** A sequence's random choices. The pools are small, so that titles, days and keys often meet. */
final class Dice {
  private static final List<String> TITLES =
      List.of("遠足", "遠足", "【訂正】遠足", "【訂正】遠足", "遠足のお知らせ", "給食", "宿題");
  private static final List<String> KEYS = List.of("k1", "k2", "k3", "k4");
  private static final List<LocalDate> DAYS =
      Arrays.asList(
          null,
          null,
          LocalDate.of(2027, 3, 12),
          LocalDate.of(2027, 3, 18),
          LocalDate.of(2027, 3, 18),
          LocalDate.of(2027, 4, 8));

  private final SplittableRandom random;
  private final List<String> classes;
  private int written;

  /** {@code classes} follows their renaming. */
  Dice(long seed, List<String> classes) {
    this.random = new SplittableRandom(seed);
    this.classes = classes;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  <T> T among(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String title() {
    return among(TITLES);
  }

  /** No two are the same, so a text tells who wrote it. */
  String text() {
    return "連絡その" + ++written;
  }

  /** Sometimes one that a file may have too. */
  String typedKey() {
    return oneIn(3) ? among(KEYS) : "typed-" + ++written;
  }

  LocalDate day() {
    return among(DAYS);
  }

  String audience() {
    return among(List.of("", "", "", "1", classes.get(0), classes.get(0), classes.get(1)));
  }

  /** A source's first version if {@code last} is empty, or else that with a few changes. */
  List<Row> version(Origin origin, List<Row> last) {
    List<Row> rows = new ArrayList<>(last);
    boolean single = origin == Origin.BOARD_NOTICE;
    if (rows.isEmpty()) {
      add(origin, rows);
      if (!single) {
        add(origin, rows);
      }
      return rows;
    }
    for (int changes = oneIn(8) ? 0 : 1 + below(2); changes > 0; changes--) {
      int at = below(rows.size());
      if (!single && oneIn(6)) {
        add(origin, rows);
      } else if (rows.size() > 1 && oneIn(5)) {
        rows.remove(at);
      } else {
        rows.set(at, changed(rows.get(at), single));
      }
    }
    return rows;
  }

  private void add(Origin origin, List<Row> rows) {
    String key = origin.hasKeys() ? among(KEYS) : "";
    if (key.isEmpty() || rows.stream().noneMatch(row -> row.key().equals(key))) {
      String audience = origin == Origin.BOARD_NOTICE ? "" : audience();
      rows.add(new Row(key, title(), text(), audience, day()));
    }
  }

  private Row changed(Row row, boolean keepAudience) {
    int part = below(keepAudience ? 5 : 6);
    return new Row(
        row.key(),
        part == 0 ? title() : row.title(),
        part >= 2 ? text() : row.text(),
        part == 5 ? audience() : row.audience(),
        part == 1 || part == 2 ? day() : row.day());
  }
}
