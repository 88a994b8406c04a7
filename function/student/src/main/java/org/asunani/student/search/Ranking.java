package org.asunani.student.search;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import org.asunani.prompt.Prompt.Turn;
import org.asunani.student.dates.AskedDays;
import org.asunani.text.Bytes;
import org.asunani.text.Folding;

/**
 * Scores every visible passage for one question: by its words, its days and the turns before it.
 */
final class Ranking {
  /**
   * Word scores are shares of the best one, or of this where the best is lower. Chance matches in
   * "あした何いる？" then stay below the notices for that day.
   */
  private static final float CONVINCING_WORDS = 6;

  /** A notice with less than this share of the best score matches by chance. */
  private static final float CHANCE = 0.1f;

  private static final float DAYS = 0.9f;
  private static final float EARLIER_DAYS = 0.5f;
  private static final float EARLIER_WORDS = 0.6f;
  private static final int EARLIER_TURNS = 3;
  private static final int EARLIER_TEXT_BYTES = 300;

  /** Zero for a passage that does not match, or that the class may not see. */
  final float[] scores;

  /** The days that the question names, or else those that the conversation last named. */
  final List<LocalDate> days;

  final AskedDays asked;

  private final Visible visible;

  Ranking(
      Visible visible,
      String question,
      List<Turn> history,
      LocalDateTime now,
      LocalDate nextSchoolDay) {
    this.visible = visible;
    scores = new float[visible.school.passages.size()];

    List<LocalDate> earlierDays = List.of();
    var earlierWords = new StringBuilder();
    for (Turn turn : history.subList(Math.max(0, history.size() - EARLIER_TURNS), history.size())) {
      AskedDays earlier = AskedDays.in(turn.question(), now, nextSchoolDay, earlierDays);
      earlierDays = earlier.days().isEmpty() ? earlierDays : earlier.days();
      earlierWords.append(Bytes.cut(earlier.otherWords(), EARLIER_TEXT_BYTES)).append('\n');
    }
    asked = AskedDays.in(question, now, nextSchoolDay, earlierDays);
    days = asked.days().isEmpty() ? earlierDays : asked.days();

    addWords(asked.otherWords(), 1);
    if (!history.isEmpty()) {
      addWords(earlierWords.toString(), EARLIER_WORDS);
      // "Where is that?" is about whatever the last answer named.
      String answer = history.get(history.size() - 1).answer();
      addWords(Folding.fold(Bytes.cut(answer, EARLIER_TEXT_BYTES)), EARLIER_WORDS / 2);
    }
    if (!days.isEmpty()) {
      float[] byDay = visible.school.days.scores(days);
      visible.keepVisible(byDay);
      add(byDay, asked.days().isEmpty() ? EARLIER_DAYS : DAYS);
    }
  }

  private void addWords(String folded, float weight) {
    float[] byWord = visible.school.words.scores(folded);
    add(byWord, weight / Math.max(CONVINCING_WORDS, visible.keepVisible(byWord)));
  }

  private void add(float[] more, float factor) {
    for (int p = 0; p < scores.length; p++) {
      scores[p] += more[p] * factor;
    }
  }

  /** The notice's best passage; its first, if none matches. */
  int bestPassage(int notice) {
    int best = visible.school.firstPassage[notice];
    for (int p = best + 1; p < visible.school.firstPassage[notice + 1]; p++) {
      best = scores[p] > scores[best] ? p : best;
    }
    return best;
  }

  /** A notice ranks as its best passage does. */
  int[] bestNotices(int limit) {
    float[] byNotice = new float[visible.school.notices.size()];
    for (int n = 0; n < byNotice.length; n++) {
      byNotice[n] = scores[bestPassage(n)];
    }
    int[] best = Best.of(byNotice, limit);
    return Arrays.stream(best).filter(n -> byNotice[n] >= CHANCE * byNotice[best[0]]).toArray();
  }
}
