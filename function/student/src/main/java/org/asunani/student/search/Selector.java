package org.asunani.student.search;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.asunani.notice.Notice;
import org.asunani.student.search.Selection.Space;

/**
 * Decides the order in which notices are offered a place in the prompt: the best matches, then what
 * a student is likeliest to ask about in words that match nothing. Each step has only a share of
 * the space, so that no kind of notice crowds out the others.
 */
final class Selector {
  private static final int MATCHES = 40;

  /** These have their place however long they are; later matches share the space. */
  private static final int SURE_MATCHES = 3;

  /** About one telling word, or a day. Less than this is likely chance. */
  private static final float CLEAR_MATCH = 0.18f;

  /** A passage that scores less than this share of the best is no match. */
  private static final float WEAK_MATCH = 0.2f;

  /** Of one long notice, before every other match has had its turn. */
  private static final int PASSAGES_PER_NOTICE = 3;

  private static final int SOON_DAYS = 14;

  /** Of notices whose days are over, only the latest have a place without matching. */
  private static final int LATEST_PASSED = 10;

  private static final int EXCEPTIONS = 10;

  private final Visible visible;
  private final SchoolNotices school;
  private final Ranking ranking;
  private final LocalDate today;
  private final Packer packer;

  Selector(Ranking ranking, Space space) {
    this.visible = ranking.visible;
    this.school = visible.school;
    this.ranking = ranking;
    this.today = ranking.cards.today();
    this.packer = new Packer(ranking, space);
  }

  Selection select() {
    int[] matches = Best.of(ranking.scores, MATCHES);
    AskedCards asked = AskedCards.of(ranking);
    List<Notice> week = ranking.cards.week();
    packer.allow(0.4);
    if (asked.first()) {
      asked.cards().forEach(packer::offer);
    } else if (ranking.days.isEmpty() && ranking.asksFor(week, Set.of())) {
      week.forEach(packer::offer);
    }
    packer.allow(1);
    if (matches.length > 0 && ranking.scores[matches[0]] >= CLEAR_MATCH) {
      offerMatches(matches, Math.min(SURE_MATCHES, matches.length));
    }
    packer.allow(0.4);
    asked.cards().forEach(packer::offer);
    int matched = packer.count();
    packer.allow(0.55);
    offerMatches(matches, matches.length);

    // Only now, so that a guess takes nothing from the matches' share.
    packer.allow(1);
    packer.includeGuesses();
    packer.allow(0.4);
    offerNotices(school.pinned);
    packer.allow(0.4);
    week.forEach(packer::offer);
    ranking.cards.exceptions(EXCEPTIONS).forEach(packer::offer);
    packer.allow(0.5);
    offerSoon();
    packer.allow(0.4);
    offerComing();
    packer.allow(1);
    offerNotices(school.undated);
    offerComing();
    offerLatestPassed();
    offerPassages(matches);
    for (int p = 0; p < school.passages.size() && !packer.isFull(); p++) {
      int notice = school.noticeOf[p];
      if (packer.has(notice) || !school.hasPassed(notice, today)) {
        packer.offer(p);
      }
    }
    return packer.selection(matched);
  }

  private void offerMatches(int[] matches, int count) {
    var offered = new HashMap<Integer, Integer>();
    for (int i = 0; i < count; i++) {
      int passage = matches[i];
      if (ranking.scores[passage] >= WEAK_MATCH * ranking.scores[matches[0]]
          && offered.merge(school.noticeOf[passage], 1, Integer::sum) <= PASSAGES_PER_NOTICE) {
        packer.offer(passage);
      }
    }
  }

  private void offerSoon() {
    float[] soon = school.days.coming(today, SOON_DAYS);
    visible.keepByDay(soon);
    offerPassages(Best.of(soon, MATCHES));
  }

  private void offerPassages(int[] passages) {
    for (int i = 0; i < passages.length && !packer.isFull(); i++) {
      packer.offer(passages[i]);
    }
  }

  private void offerComing() {
    for (int i = 0; i < school.dated.length && !packer.isFull(); i++) {
      if (!school.hasPassed(school.dated[i], today)) {
        offerNotice(school.dated[i]);
      }
    }
  }

  private void offerLatestPassed() {
    offerNotices(
        IntStream.rangeClosed(1, school.dated.length)
            .map(fromEnd -> school.dated[school.dated.length - fromEnd])
            .filter(n -> visible.standsAlone(n) && school.hasPassed(n, today))
            .limit(LATEST_PASSED)
            .toArray());
  }

  private void offerNotices(int[] notices) {
    for (int i = 0; i < notices.length && !packer.isFull(); i++) {
      offerNotice(notices[i]);
    }
  }

  /** A long notice gets one passage here, and the rest only when all others are in. */
  private void offerNotice(int number) {
    if (visible.standsAlone(number) && !packer.has(number)) {
      packer.offer(ranking.bestPassage(number));
    }
  }
}
