package org.asunani.student.search;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.asunani.notice.Visibility;
import org.jspecify.annotations.Nullable;

/** Which of a school's notices one class may see at one moment, and how those are tied. */
final class Visible {
  final SchoolNotices school;
  final TieGraph stored;

  private final @Nullable TextIndex text;
  private final boolean[] shown;
  private @Nullable TieGraph likely;

  Visible(
      SchoolNotices school,
      @Nullable TextIndex text,
      Visibility.Reader reader,
      Instant now,
      LocalDate today) {
    this.school = school;
    this.text = text;
    shown = new boolean[school.notices.size()];
    for (int n = 0; n < shown.length; n++) {
      shown[n] = Visibility.of(school.notices.get(n), reader, now, today) == Visibility.SHOWN;
    }
    stored = new TieGraph(school.notices, shown, school.ties.stream());
  }

  TextIndex text() {
    return requireNonNull(text, "this view was opened without search");
  }

  /** The stored ties and the guessed ones. Only search and the prompt may use these. */
  TieGraph likely() {
    if (likely == null) {
      likely =
          new TieGraph(
              school.notices, shown, Stream.concat(school.ties.stream(), text().guesses.stream()));
    }
    return likely;
  }

  IntStream all() {
    return IntStream.range(0, shown.length).filter(this::has);
  }

  boolean has(int notice) {
    return shown[notice];
  }

  /** Whether its own days and pin count. An overtaken text only comes along with its leader. */
  boolean standsAlone(int notice) {
    return shown[notice] && stored.leaderOf(notice) == null;
  }

  /** Changes when a notice appears or ends. */
  int fingerprint() {
    return Arrays.hashCode(shown);
  }

  Notice notice(int number) {
    if (!shown[number]) {
      throw new IllegalStateException("a notice that this class may not see was asked for");
    }
    return school.notices.get(number);
  }

  /**
   * Sets the scores of passages that the class may not see to zero, and returns the highest left.
   */
  float keepVisible(float[] passageScores) {
    return keep(passageScores, this::has);
  }

  /** The same for scores by day, and also for overtaken texts, whose days may be out of date. */
  float keepByDay(float[] passageScores) {
    return keep(passageScores, this::standsAlone);
  }

  private float keep(float[] passageScores, IntPredicate kept) {
    float highest = 0;
    for (int n = 0; n < shown.length; n++) {
      boolean keeps = kept.test(n);
      for (int p = school.firstPassage[n]; p < school.firstPassage[n + 1]; p++) {
        if (!keeps) {
          passageScores[p] = 0;
        } else if (passageScores[p] > highest) {
          highest = passageScores[p];
        }
      }
    }
    return highest;
  }
}
