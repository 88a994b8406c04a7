package org.asunani.student.search;

import com.google.common.primitives.ImmutableIntArray;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.asunani.notice.Notice;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;
import org.asunani.student.search.Terms.Kind;
import org.asunani.text.Folding;
import org.asunani.text.Language;

/**
 * Finds passages and days by the terms that only their renderings have.
 *
 * <p>It stands apart from the index of the school's own words, so no rendering changes what those
 * score, and a notice gains nothing from a rendering that repeats them.
 */
record RenderingIndex(
    WordIndex own, WordIndex rendered, Map<Original, RenderingIndex.DayTerms> days) {
  /** A passage with this share of a query in its own words is one that the query asks for. */
  private static final float OWN_WORDS = 0.75f;

  /** Renderings lift others to at most this share of its score: less than a passed notice keeps. */
  private static final float BELOW_OWN_WORDS = 0.6f;

  // The most that is read of one rendering, for one passage or day.
  private static final int MAX_WORDS_CHARS = 1000;
  private static final int MAX_TRANSLATION_CHARS = 2000;
  private static final int MAX_TITLE_CHARS = 120;

  private static final int BYTES_PER_DAY = 120;

  /** The telling terms of the renderings of a timetable day, or of a closure's reason. */
  record DayTerms(long version, ImmutableIntArray terms) {
    static DayTerms of(long version, List<Rendering> renderings) {
      IntStream terms =
          renderings.stream()
              .map(rendering -> piece(rendering, rendering.title() + "\n" + rendering.body(), 0, 1))
              .flatMap(text -> Terms.telling(text).stream())
              .mapToInt(Integer::intValue);
      return new DayTerms(version, ImmutableIntArray.copyOf(terms.distinct()));
    }
  }

  /**
   * Adds what renderings give to the scores that the passages have by their own words.
   *
   * @param matched as {@link WordIndex#matchedTerms} gave it; the terms that counted are added
   */
  void lift(float[] scores, int[] matched, String foldedQuery, Visible visible) {
    if (rendered.passagesWithTerms == 0) {
      return;
    }
    var terms = new HashMap<Integer, Kind>();
    Terms.read(foldedQuery, terms::put);
    Terms.readWordPairs(foldedQuery, terms::put);
    Terms.readKanaTriples(foldedQuery, terms::put);
    float[] gains = new float[scores.length];
    float[] ownShares = new float[scores.length];
    int[] marks = new int[scores.length];
    float whole = 0;
    for (var each : terms.entrySet()) {
      int term = each.getKey();
      float rarity = rarity(term);
      rendered.addTo(gains, term, rarity);
      if (each.getValue() != Kind.INCIDENTAL) {
        rendered.mark(marks, term);
      }
      if (own.has(term) || rendered.has(term)) {
        float weight = each.getValue().tenths * rarity;
        own.postings.forEach(term, (passage, value) -> ownShares[passage] += weight);
        whole += weight;
      }
    }
    visible.keepVisible(ownShares);
    visible.keepVisible(gains);

    float ceiling = Float.MAX_VALUE;
    for (int p = 0; p < scores.length; p++) {
      if (ownShares[p] > 0 && ownShares[p] >= OWN_WORDS * whole) {
        ceiling = Math.min(ceiling, BELOW_OWN_WORDS * scores[p]);
      }
    }
    float highest = 0;
    for (int p = 0; p < scores.length; p++) {
      if (gains[p] > 0) {
        gains[p] += scores[p];
        highest = Math.max(highest, gains[p]);
      }
    }
    // All in proportion, so that those under the ceiling keep their order.
    float factor = highest > ceiling ? ceiling / highest : 1;
    for (int n = 0; n < visible.school.notices.size(); n++) {
      // One passage of a notice, so that no rendering can fill the prompt.
      int p = visible.school.bestPassage(n, gains);
      if (gains[p] * factor > scores[p]) {
        scores[p] = gains[p] * factor;
        matched[p] += marks[p];
      }
    }
  }

  /** A term that is common in either index says little, however few passages are rendered yet. */
  private float rarity(int term) {
    int count = rendered.spread(term);
    return Math.min(
        WordIndex.rarity(count, rendered.passagesWithTerms),
        WordIndex.rarity(count + own.spread(term), own.passages));
  }

  Set<Integer> termsOf(Original day) {
    DayTerms its = days.get(day);
    return its == null ? Set.of() : Set.copyOf(its.terms().asList());
  }

  long bytes() {
    return rendered.bytes()
        + days.values().stream()
            .mapToLong(day -> BYTES_PER_DAY + (long) Integer.BYTES * day.terms().length())
            .sum();
  }

  /** The folded stretch between two shares of the text's length, as far as it is read. */
  private static String piece(Rendering rendering, String text, double from, double to) {
    int start = (int) (from * text.length());
    int most = rendering.isWords() ? MAX_WORDS_CHARS : MAX_TRANSLATION_CHARS;
    // A little further, so that no word is lost by being cut in two.
    int end = Math.min((int) (to * text.length()) + 30, Math.min(start + most, text.length()));
    return Folding.fold(text.substring(start, end));
  }

  /** A rendering follows its notice's order, so a passage gets the like stretch of each. */
  static void read(
      WordIndex.Builder words,
      int number,
      Notice notice,
      Passage passage,
      List<Rendering> renderings) {
    double length = notice.body().length();
    double from = length == 0 ? 0 : passage.start() / length;
    double to = length == 0 ? 1 : passage.end() / length;
    Set<Integer> own = Terms.all(Folding.fold(notice.title() + "\n" + passage.in(notice)));
    Terms.Sink index = words.passage(number);
    Terms.Sink sink =
        (term, kind) -> {
          // Runs of letters would be most of the index, and only serve typos.
          if (kind != Kind.LETTERS && !own.contains(term)) {
            index.term(term, kind);
          }
        };
    var titleTerms = new HashSet<Integer>();
    for (Rendering rendering : renderings) {
      String whole = rendering.title();
      String title = Folding.fold(whole.substring(0, Math.min(whole.length(), MAX_TITLE_CHARS)));
      String text =
          (title + "\n").repeat(WordIndex.TITLE_TIMES)
              + piece(rendering, rendering.body(), from, to);
      Terms.read(text, sink);
      if (rendering.isWords() || rendering.kind().equals(Language.VIETNAMESE.tag())) {
        Terms.readWordPairs(text, sink);
      }
      if (rendering.isWords()) {
        Terms.readKanaTriples(text, sink);
      }
      titleTerms.addAll(notice.lastDay() != null ? Terms.telling(title) : Set.of());
    }
    titleTerms.removeAll(own);
    words.addDatedTitle(number, titleTerms);
  }
}
