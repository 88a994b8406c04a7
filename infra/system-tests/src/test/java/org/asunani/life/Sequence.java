package org.asunani.life;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multiset;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.asunani.staff.base.input.Refusal;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.SeenNotice;
import org.asunani.testing.TestClock;

/** One seed's steps in a school of its own, with every check after each. */
final class Sequence {
  /** Counted beside the steps: how often a source's changed row was looked for. */
  static final String CHANGED_ROWS = "changed rows";

  private static final int VERSION_WEIGHT = 12;

  final List<String> log = new ArrayList<>();

  private final Site site;
  private final TestClock clock;
  private final Multiset<String> effects;
  private final String school;
  private final List<String> classes = new ArrayList<>(List.of("1-A", "2-A"));
  private final Dice dice;
  private final Staff staff;
  private final History history = new History();

  /** Most versions are of one source, or few would meet what a teacher did to the one before. */
  private final Origin usual;

  private final Map<Origin, List<Row>> lastRows = new EnumMap<>(Origin.class);
  private final Set<Origin> undone = new HashSet<>();
  private final Map<Origin, String> sourceNames = new EnumMap<>(Origin.class);
  private final Set<String> keys = new HashSet<>();
  private final Set<String> corrections = new HashSet<>();
  private final List<StudentClient> links;
  private List<StudentClient> nextYearsLinks;
  private boolean started;

  /** Whether some notice has a time, without which waiting seldom changes anything. */
  private boolean timed;

  private List<Listed> listed = List.of();
  private Map<String, Map<String, SeenNotice>> seen = Map.of();

  Sequence(Site site, long seed, Multiset<String> effects) {
    this.site = site;
    this.effects = effects;
    clock = site.deployment.clock;
    clock.set("2027-03-10T09:00:00+09:00");
    school = "school-" + seed;
    dice = new Dice(seed, classes);
    usual = dice.among(List.of(Origin.values()));
    staff = new Staff(site, school, classes);
    links = links(/* nextYear= */ false);
  }

  /** Begins with a source, and then takes so many steps. */
  void run(int steps) {
    nextVersion(usual);
    for (int n = 0; n < steps; n++) {
      clock.advance(Duration.ofSeconds(1));
      List<Step> choices = new ArrayList<>();
      for (Step step : Step.values()) {
        choices.addAll(Collections.nCopies(isPossible(step) ? step.weight : 0, step));
      }
      if (dice.below(choices.size() + VERSION_WEIGHT) < VERSION_WEIGHT) {
        nextVersion(dice.oneIn(3) ? dice.among(List.of(Origin.values())) : usual);
      } else {
        take(dice.among(choices));
      }
    }
  }

  private boolean isPossible(Step step) {
    return switch (step) {
      case PUBLISH, RENAME -> true;
      case WAIT -> timed || dice.oneIn(8);
      case UNTIE -> !keysOf(this::isLiveCorrection).isEmpty();
      case RESTORE, ERASE -> !keysOf(each -> !each.live()).isEmpty();
      case UNDO, REMOVE -> !sources(/* boards= */ false).isEmpty();
      case BOARD_UNDO, BOARD_REMOVE -> !sources(/* boards= */ true).isEmpty();
      case WAIT_UNTIL_APRIL -> today().isBefore(History.NEXT_YEAR);
      case NEW_YEAR -> !started;
      default -> !keysOf(Listed::live).isEmpty();
    };
  }

  private void take(Step step) {
    switch (step) {
      case PUBLISH -> publish();
      case CORRECT -> correct();
      case EDIT_TEXT -> edit(step, anyEditable(), this::reword);
      case EDIT_DAY -> edit(step, anyEditable(), draft -> draft.day = dice.day());
      case EDIT_AUDIENCE -> edit(step, anyEditable(), draft -> draft.audience = dice.audience());
      case EDIT_LAST_DAY_SHOWN -> edit(step, anyEditable(), this::changeLastDayShown);
      case EDIT_APPEARING -> edit(step, anyEditable(), this::changeAppearing);
      case UNTIE -> edit(step, any(this::isLiveCorrection), draft -> draft.corrects = null);
      case WITHDRAW, RESTORE, ERASE -> clear(step);
      case UNDO, BOARD_UNDO -> undo(step, dice.among(sources(step == Step.BOARD_UNDO)));
      case REMOVE, BOARD_REMOVE -> remove(step, dice.among(sources(step == Step.BOARD_REMOVE)));
      case RENAME -> rename();
      case WAIT -> waitUntil(step, today().plusDays(1 + dice.below(6)));
      case WAIT_UNTIL_APRIL -> waitUntil(step, History.NEXT_YEAR.plusDays(dice.below(2)));
      case NEW_YEAR -> startNewYear();
      default -> throw new IllegalArgumentException(step.name());
    }
  }

  private void publish() {
    var draft = new Draft(dice.typedKey());
    draft.title = dice.title();
    draft.text = dice.text();
    draft.audience = dice.audience();
    draft.day = dice.day();
    // Spring homework is due in April, but is for the class that got it.
    draft.year = dice.oneIn(4) ? history.year : history.yearOf(draft.day);
    publish(Step.PUBLISH, draft);
  }

  private void correct() {
    String original = any(Listed::live);
    var draft = new Draft(dice.typedKey(), staff.stored(original));
    draft.corrects = original;
    draft.title = "【訂正】" + draft.title;
    draft.text = dice.text();
    if (dice.oneIn(3)) {
      draft.day = dice.day();
    }
    if (draft.audience.isEmpty() && dice.oneIn(3)) {
      draft.audience = dice.audience();
    }
    giveYear(draft);
    publish(Step.CORRECT, draft);
  }

  private void publish(Step step, Draft draft) {
    attempt(
        step,
        draft,
        () -> {
          staff.publish(draft.notice());
          typed(draft);
        });
  }

  private void edit(Step step, String key, Consumer<Draft> change) {
    var draft = new Draft(key, staff.stored(key));
    change.accept(draft);
    giveYear(draft);
    attempt(
        step,
        draft,
        () -> {
          staff.edit(draft.notice());
          typed(draft);
          if (step == Step.EDIT_AUDIENCE) {
            history.readdressed(key, draft.audience.isEmpty(), listed);
          }
        });
  }

  private void reword(Draft draft) {
    draft.text = dice.text();
    if (dice.oneIn(4)) {
      draft.title = dice.title();
    }
  }

  private void changeLastDayShown(Draft draft) {
    draft.until = draft.until == null ? today().plusDays(dice.below(3) - 1) : null;
  }

  private void changeAppearing(Draft draft) {
    draft.from = draft.from == null ? clock.instant().plus(Duration.ofDays(2)) : null;
  }

  private void giveYear(Draft draft) {
    if (draft.year == null) {
      draft.year = history.yearOf(draft.day);
    }
  }

  private void typed(Draft draft) {
    history.typed(draft);
    timed |= draft.from != null || draft.until != null;
    if (draft.corrects == null) {
      corrections.remove(draft.key);
    } else {
      corrections.add(draft.key);
    }
  }

  private void clear(Step step) {
    String key = any(each -> each.live() == (step == Step.WITHDRAW));
    attempt(
        step,
        key,
        () -> {
          if (step == Step.WITHDRAW) {
            history.withdrew(staff.withdraw(key));
          } else if (step == Step.RESTORE) {
            history.restored(key, staff.restore(key), staff::stands);
          } else {
            staff.erase(key);
            history.erased(key);
          }
        });
  }

  private void nextVersion(Origin origin) {
    List<Row> before = lastRows.getOrDefault(origin, List.of());
    List<Row> rows = dice.version(origin, before);
    boolean first = !sourceNames.containsKey(origin);
    attempt(
        Step.version(origin, first),
        origin + " " + rows,
        () -> {
          sourceNames.put(origin, send(origin, rows));
          // A person who subscribes or publishes anew stands behind every row.
          // After an undo, the rows that were last sent are no longer what the source has.
          boolean anew = undone.remove(origin) || first;
          history.accepted(origin, rows, anew ? List.of() : before);
          lastRows.put(origin, rows);
        });
  }

  /** Returns the source's name. */
  private String send(Origin origin, List<Row> rows) {
    String name = name(origin);
    switch (origin) {
      case NAMED_KEYED, NAMED_KEYLESS -> name = staff.importFile(Optional.of(name), rows);
      case UNNAMED_KEYED, UNNAMED_KEYLESS -> name = staff.importFile(Optional.empty(), rows);
      case FEED -> {
        site.feed.answer(200, Row.csv(rows));
        staff.follow(name);
      }
      case BOARD_FILE -> staff.publishBoardFile(name, rows);
      case BOARD_NOTICE -> staff.publishBoardNotice(name, rows.get(0));
    }
    return name;
  }

  /** The board's names are shared by all of a site's sequences. */
  private String name(Origin origin) {
    return origin + " of " + school;
  }

  private void undo(Step step, Origin origin) {
    attempt(
        step,
        origin,
        () -> {
          staff.undo(sourceNames.get(origin));
          undone.add(origin);
        });
  }

  private void remove(Step step, Origin origin) {
    attempt(
        step,
        origin,
        () -> {
          staff.remove(sourceNames.get(origin));
          sourceNames.remove(origin);
          history.removed(origin);
        });
  }

  private void rename() {
    String from = classes.get(0);
    String to = "1-" + (char) (from.charAt(2) + 1);
    attempt(
        Step.RENAME,
        from + " to " + to,
        () -> {
          staff.rename(from, to);
          classes.set(0, to);
        });
  }

  private void waitUntil(Step step, LocalDate day) {
    attempt(
        step,
        day,
        () -> {
          if (!day.isBefore(History.NEXT_YEAR)) {
            printNextYearsLinks();
            history.year = History.NEXT_YEAR;
          }
          clock.set(day + "T00:00:00+09:00");
        });
  }

  private void startNewYear() {
    attempt(
        Step.NEW_YEAR,
        today(),
        () -> {
          printNextYearsLinks();
          staff.startNewYear();
          started = true;
          history.year = History.NEXT_YEAR;
          // The start ends a subscription that says nothing to the whole school.
          sourceNames
              .values()
              .removeIf(name -> name.equals(name(Origin.FEED)) && !staff.follows(name));
        });
  }

  /** As late as can be, since most sequences never need them. */
  private void printNextYearsLinks() {
    if (nextYearsLinks == null) {
      nextYearsLinks = links(/* nextYear= */ true);
    }
  }

  private List<StudentClient> links(boolean nextYear) {
    int port = site.deployment.student().port();
    return classes.stream()
        .map(name -> StudentClient.of(port, staff.link(name, nextYear)))
        .toList();
  }

  private void attempt(Step step, Object detail, Runnable action) {
    log.add(step + " " + detail);
    boolean refused = false;
    try {
      action.run();
    } catch (Refusal refusal) {
      refused = true;
      log.add(log.remove(log.size() - 1) + " REFUSED: " + refusal.getMessage());
    }
    List<?> before = List.of(listed, seen);
    look();
    if (!refused && !before.equals(List.of(listed, seen))) {
      effects.add(step.name());
    }
    checkTheyAgree();
    effects.add(CHANGED_ROWS, history.check(listed, seen));
  }

  private void look() {
    listed = staff.list();
    // Those that have left the list too, since students must no longer get them.
    listed.forEach(each -> keys.add(each.key()));
    List<StudentClient> inForce = history.year.equals(History.THIS_YEAR) ? links : nextYearsLinks;
    seen = new LinkedHashMap<>();
    for (int i = 0; i < classes.size(); i++) {
      seen.put(classes.get(i), SeenNotice.by(inForce.get(i), keys));
    }
    seen.values().stream()
        .flatMap(notices -> notices.values().stream())
        .filter(notice -> notice.corrects() != null)
        .forEach(notice -> corrections.add(notice.key()));
  }

  private void checkTheyAgree() {
    assertThat(listed).flatMap(Listed::readers).isSubsetOf(classes);
    for (String className : classes) {
      List<String> said =
          listed.stream()
              .filter(each -> each.readers().contains(className))
              .map(each -> String.join(" ", each.key(), each.title(), each.text()))
              .sorted()
              .toList();
      List<String> given =
          seen.get(className).values().stream()
              .map(each -> String.join(" ", each.key(), each.title(), each.text()))
              .sorted()
              .toList();
      assertThat(given)
          .withFailMessage(
              "They disagree: the console says %s sees %s, but it gets %s", className, said, given)
          .isEqualTo(said);
    }
  }

  private boolean isLiveCorrection(Listed notice) {
    return notice.live() && corrections.contains(notice.key());
  }

  /** One that has ended can be edited too. */
  private String anyEditable() {
    return any(dice.oneIn(6) ? each -> true : Listed::live);
  }

  private String any(Predicate<Listed> wanted) {
    return dice.among(keysOf(wanted));
  }

  private List<String> keysOf(Predicate<Listed> wanted) {
    return listed.stream().filter(wanted).map(Listed::key).toList();
  }

  private List<Origin> sources(boolean boards) {
    return sourceNames.keySet().stream().filter(origin -> origin.isBoards() == boards).toList();
  }

  private LocalDate today() {
    return LocalDate.ofInstant(clock.instant(), ZoneId.of("Asia/Tokyo"));
  }
}
