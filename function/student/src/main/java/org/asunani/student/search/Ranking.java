package org.asunani.student.search;

import com.google.common.collect.Sets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.asunani.prompt.Prompt.Turn;
import org.asunani.student.dates.AskedDays;
import org.asunani.student.dates.DayKeys;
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

  /** On a new subject, earlier turns help only notices with this share of the best score. */
  private static final float CONTENDER = 0.8f;

  /** What a day's match loses in a series of this length or more: lunch is on every day. */
  private static final float ROUTINE = 0.15f;

  private static final int ROUTINE_LENGTH = 20;

  private static final int FAR_MONTHS = 2;
  private static final Pattern NAMES_A_YEAR = Pattern.compile("\\d{4}|令和|来年|next year");

  /** Zero for a passage that does not match, or that the class may not see. */
  final float[] scores;

  /** The days that the question names, or else those that the conversation last named. */
  final List<LocalDate> days;

  /** The same, unless they are so long gone that today's timetable says nothing of them. */
  final List<LocalDate> lessonDays;

  private final AskedDays asked;

  /** The question's telling terms or, if it only names a day, those of the questions before it. */
  final Set<Integer> subject;

  /** Whether an earlier question named a subject, which general words then still refer to. */
  private final boolean followsUp;

  final Visible visible;
  final DayCards cards;

  Ranking(Visible visible, DayCards cards, String question, List<Turn> history, LocalDateTime now) {
    this.visible = visible;
    this.cards = cards;
    LocalDate today = cards.today();
    LocalDate nextSchoolDay = cards.calendar().nextSchoolDay(today).orElse(today.plusDays(1));
    scores = new float[visible.school.passages.size()];

    List<LocalDate> earlierDays = List.of();
    var earlierWords = new StringBuilder();
    for (Turn turn : history.subList(Math.max(0, history.size() - EARLIER_TURNS), history.size())) {
      AskedDays earlier = AskedDays.in(turn.question(), now, nextSchoolDay, earlierDays);
      earlierDays = earlier.days().isEmpty() ? earlierDays : earlier.days();
      earlierWords.append(Bytes.cut(earlier.otherWords(), EARLIER_TEXT_BYTES)).append('\n');
    }
    asked = AskedDays.in(question, now, nextSchoolDay, earlierDays);
    days = asked.days().isEmpty() ? earlierDays : orAYearBefore(asked, today);

    LocalDate longGone = ClassNotices.firstKnownDay(today);
    lessonDays = days.isEmpty() || days.get(0).isBefore(longGone) ? List.of() : days;
    Set<Integer> ownTerms = Terms.telling(asked.otherWords());
    Set<Integer> earlierTerms = Terms.telling(earlierWords.toString());
    subject = GeneralWords.WEEKDAYS.containsAll(ownTerms) ? earlierTerms : ownTerms;
    followsUp = namesASubject(earlierTerms);

    float[] byDay = visible.school.days.scores(days);
    visible.keepByDay(byDay);
    var nearness = new Nearness(visible.school, today, byDay);
    addWords(scores, asked.otherWords(), 1, nearness);
    if (!asked.days().isEmpty()) {
      addDays(scores, byDay, DAYS);
    }
    if (!history.isEmpty()) {
      float[] earlier = new float[scores.length];
      addWords(earlier, earlierWords.toString(), EARLIER_WORDS, nearness);
      // "Where is that?" is about whatever the last answer named.
      String answer = Bytes.cut(history.get(history.size() - 1).answer(), EARLIER_TEXT_BYTES);
      addWords(earlier, Folding.fold(answer), EARLIER_WORDS / 2, nearness);
      addDays(earlier, byDay, asked.days().isEmpty() ? EARLIER_DAYS : 0);
      addEarlier(earlier, !asked.days().isEmpty() || namesASubject(ownTerms));
    }
  }

  /**
   * In January, "20 May" is read as the coming one. If only last May's has a notice, that is
   * likelier to be meant.
   */
  private List<LocalDate> orAYearBefore(AskedDays asked, LocalDate today) {
    List<LocalDate> ahead = asked.days();
    if (ahead.get(0).isBefore(today.plusMonths(FAR_MONTHS))
        || NAMES_A_YEAR.matcher(asked.otherWords()).find()) {
      return ahead;
    }
    List<LocalDate> gone = ahead.stream().map(day -> day.minusYears(1)).toList();
    if (anyOn(ahead) || !anyOn(gone)) {
      return ahead;
    }
    return ahead.size() == 1 ? List.of(gone.get(0), ahead.get(0)) : gone;
  }

  private boolean anyOn(List<LocalDate> some) {
    Set<Integer> keys = some.stream().map(DayKeys::exact).collect(Collectors.toSet());
    return visible.keepByDay(visible.school.days.having(keys)) > 0;
  }

  private void addWords(float[] to, String folded, float weight, Nearness nearness) {
    float[] byWord = visible.text().words.scores(folded);
    int[] matched = visible.text().words.matchedTerms(folded);
    visible.text().renderings.lift(byWord, matched, folded, visible);
    float best = visible.keepVisible(byWord);
    nearness.weigh(byWord, best, matched);
    float factor = weight / Math.max(CONVINCING_WORDS, best);
    for (int p = 0; p < to.length; p++) {
      to[p] += byWord[p] * factor;
    }
  }

  private void addDays(float[] to, float[] byDay, float weight) {
    for (int p = 0; p < to.length; p++) {
      if (byDay[p] > 0) {
        int like = visible.text().seriesLengths[p];
        float routine = like <= WordIndex.SERIES ? 0 : Math.min(1f, (float) like / ROUTINE_LENGTH);
        to[p] += byDay[p] * weight * (1 - ROUTINE * routine);
      }
    }
  }

  /**
   * Once the student has moved on, what was talked about before cannot lift a notice to the top.
   */
  private void addEarlier(float[] earlier, boolean movedOn) {
    float contending = movedOn ? CONTENDER * visible.keepVisible(scores) : 0;
    for (int p = 0; p < scores.length; p++) {
      float sum = scores[p] + earlier[p];
      scores[p] = scores[p] >= contending ? sum : Math.min(sum, contending);
    }
  }

  /** "And the library?" does, if a notice speaks of it. "What should I bring?" does not. */
  private boolean namesASubject(Set<Integer> terms) {
    return anyHas(Sets.difference(terms, Sets.union(GeneralWords.TIMETABLE, GeneralWords.DETAIL)));
  }

  /** Whether a notice that the class can see has one of these. */
  boolean anyHas(Set<Integer> terms) {
    return Stream.of(visible.text().words, visible.text().renderings.rendered())
        .flatMapToInt(index -> index.havingAny(terms).stream())
        .anyMatch(p -> visible.has(visible.school.noticeOf[p]));
  }

  /**
   * Whether these days of the timetable answer the question better than any notice.
   *
   * @param implied terms that they answer without having them
   */
  boolean asksFor(List<Notice> timetableDays, Set<Integer> implied) {
    var theirs = new HashSet<>(Sets.union(GeneralWords.TIMETABLE, implied));
    if (asked.days().isEmpty()) {
      return !followsUp && !subject.isEmpty() && theirs.containsAll(subject);
    }
    for (Notice day : timetableDays) {
      theirs.addAll(cards.terms(day));
    }
    Set<Integer> others = Sets.difference(subject, theirs);
    return others.isEmpty() || (others.size() < subject.size() && !anyHas(others));
  }

  /** The notice's best passage; its first, if none matches. */
  int bestPassage(int notice) {
    return visible.school.bestPassage(notice, scores);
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
