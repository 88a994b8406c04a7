package org.asunani.student.search;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolClass;

/**
 * Works out what one class is shown, such that a notice and its corrections stand and end together.
 */
final class Together {
  final boolean[] shown;

  // Once made, both hold only pairs of which both sides are shown.
  final Map<Integer, Integer> originals = new HashMap<>();
  final Map<Integer, List<Integer>> corrections = new HashMap<>();

  private final SchoolNotices school;
  private final SchoolClass reader;
  private final Instant now;
  private final LocalDate today;

  Together(SchoolNotices school, SchoolClass reader, Instant now, LocalDate today) {
    this.school = school;
    this.reader = reader;
    this.now = now;
    this.today = today;
    shown = new boolean[school.notices.size()];
    for (int n = 0; n < shown.length; n++) {
      shown[n] = isForReader(n) && isCurrent(n);
    }
    school.corrections.forEach(this::tie);

    originals.forEach(this::keepIfPutOff);
    passToCorrections(true, this::isOut);
    hideUncorrected();
    passToCorrections(false, correction -> true);

    originals.keySet().removeIf(correction -> !shown[correction]);
    corrections.values().forEach(all -> all.removeIf(correction -> !shown[correction]));
    corrections.values().removeIf(List::isEmpty);
  }

  private boolean isForReader(int number) {
    Notice notice = school.notices.get(number);
    return (notice.className() == null || notice.className().equals(reader.name()))
        && (notice.yearGroup() == null || notice.yearGroup().equals(reader.yearGroup()));
  }

  /** It has appeared and is not withdrawn, though it may have ended. */
  private boolean isOut(int number) {
    return school.notices.get(number).hasAppeared(now) && !school.pasts.get(number).isWithdrawn();
  }

  private boolean isCurrent(int number) {
    return isOut(number) && !school.notices.get(number).hasEnded(today);
  }

  private void tie(Corrections.Link link) {
    int correction = link.correction();
    int original = link.original();
    if (original == Corrections.Link.GONE) {
      shown[correction] = false;
    } else if (!isForReader(original)) {
      shown[correction] &= school.notices.get(correction).corrects() == null || isCurrent(original);
    } else if (isForReader(correction) && originals.putIfAbsent(correction, original) == null) {
      corrections.computeIfAbsent(original, n -> new ArrayList<>()).add(correction);
    }
  }

  /**
   * An event that is put off would otherwise vanish once its old day is over. An original that was
   * ended before its own day was ended on purpose.
   */
  private void keepIfPutOff(int correction, int original) {
    LocalDate oldDay = school.notices.get(original).lastDay();
    LocalDate until = school.notices.get(original).shownUntil();
    LocalDate newDay = school.notices.get(correction).lastDay();
    if (oldDay != null && until != null && newDay != null && !until.isBefore(oldDay)) {
      shown[original] |= isOut(original) && isCurrent(correction) && !newDay.isBefore(today);
    }
  }

  /** From each original that is shown, or from each that is not, down its chain of corrections. */
  private void passToCorrections(boolean state, IntPredicate follows) {
    var waiting = new ArrayDeque<>(corrections.keySet());
    while (!waiting.isEmpty()) {
      int original = waiting.pop();
      for (int correction : corrections.getOrDefault(original, List.of())) {
        if (shown[original] == state && shown[correction] != state && follows.test(correction)) {
          shown[correction] = state;
          waiting.push(correction);
        }
      }
    }
  }

  /** A withdrawn correction takes its original along, unless another correction stands by it. */
  private void hideUncorrected() {
    var gone = new ArrayDeque<>(originals.keySet());
    gone.removeIf(correction -> !school.pasts.get(correction).isWithdrawn());
    while (!gone.isEmpty()) {
      Integer original = originals.get(gone.pop());
      if (original != null
          && shown[original]
          && corrections.getOrDefault(original, List.of()).stream().noneMatch(c -> shown[c])) {
        shown[original] = false;
        gone.push(original);
      }
    }
  }
}
