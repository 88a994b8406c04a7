package org.asunani.student.search;

import com.google.common.hash.Hashing;
import com.google.common.primitives.ImmutableIntArray;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;

/**
 * Ranks passages by their words, with BM25. Nothing that is stored of a passage depends on another,
 * so a school's parts rank alike however they came about.
 */
final class WordIndex {
  private static final float K1 = 1.0f;
  private static final float B = 0.6f;

  // A posting's value is how often the passage has the term, and then its kind's tenths.
  private static final int TENTHS_BITS = 5;
  private static final int MOST_TIMES = 100;

  /** Above 1, one rare term outweighs several common ones. */
  private static final double RARITY_POWER = 1.25;

  static final int TITLE_TIMES = 3;

  /** A text's first words tend to name its subject, so they count twice. */
  private static final int LEAD_CHARS = 20;

  /** A term in more dated titles than this names a series, such as each day's lunch. */
  static final int SERIES = 5;

  /**
   * Some of a school's passages.
   *
   * @param datedTitles the telling terms of the titles of notices that have days
   * @param lengths in terms
   */
  record Part(Postings.Part terms, Postings.Part datedTitles, ImmutableIntArray lengths) {}

  final Postings postings;
  private final Postings datedTitles;
  final int passages;
  final int passagesWithTerms;

  /** The longer a passage is than the average, the less each of its terms counts. */
  private final float[] lengthFactors;

  /** {@code numbers} is as for {@link Postings}. */
  WordIndex(List<Part> parts, List<int[]> numbers, int passages) {
    this.postings = new Postings(parts.stream().map(Part::terms).toList(), numbers);
    this.datedTitles = new Postings(parts.stream().map(Part::datedTitles).toList(), numbers);
    this.passages = passages;
    int[] lengths = new int[passages];
    for (int i = 0; i < parts.size(); i++) {
      int[] table = numbers.get(i);
      for (int p = 0; p < table.length; p++) {
        if (table[p] != Postings.GONE) {
          lengths[table[p]] = parts.get(i).lengths().get(p);
        }
      }
    }
    IntSummaryStatistics all = Arrays.stream(lengths).filter(n -> n > 0).summaryStatistics();
    passagesWithTerms = (int) all.getCount();
    lengthFactors = new float[passages];
    float average = (float) Math.max(1, all.getAverage());
    for (int p = 0; p < passages; p++) {
      lengthFactors[p] = K1 * (1 - B + B * lengths[p] / average);
    }
  }

  /** Each passage's score. One word that no other passage has gives about 3. */
  float[] scores(String foldedQuery) {
    float[] scores = new float[passages];
    for (int term : Terms.all(foldedQuery)) {
      addTo(scores, term, rarity(term));
    }
    return scores;
  }

  void addTo(float[] scores, int term, float weight) {
    float perTenth = weight * (K1 + 1) / 10;
    postings.forEach(
        term,
        (passage, value) -> {
          int times = value >> TENTHS_BITS;
          int tenths = value & ((1 << TENTHS_BITS) - 1);
          scores[passage] += perTenth * tenths * times / (times + lengthFactors[passage]);
        });
  }

  boolean has(int term) {
    return postings.count(term) > 0;
  }

  /**
   * A number for each passage, equal where two have the same terms of the query, in like places.
   */
  int[] matchedTerms(String foldedQuery) {
    int[] matched = new int[passages];
    for (int term : Terms.withoutIncidental(foldedQuery)) {
      mark(matched, term);
    }
    return matched;
  }

  void mark(int[] matched, int term) {
    long mark = Hashing.murmur3_128().hashInt(term).asLong();
    postings.forEach(term, (passage, value) -> matched[passage] += (int) mark);
    datedTitles.forEach(term, (passage, value) -> matched[passage] += (int) (mark >> 32));
  }

  BitSet havingAny(Set<Integer> terms) {
    var having = new BitSet();
    terms.forEach(term -> postings.forEach(term, (passage, value) -> having.set(passage)));
    return having;
  }

  /** For each passage, the most dated titles that share a term with its own. */
  int[] seriesLengths() {
    return datedTitles.mostAlike(passages);
  }

  /** From about 0 for a term that every passage has, to 1 for a term that at most one has. */
  float rarity(int term) {
    return rarity(spread(term), passages);
  }

  static float rarity(int count, int passages) {
    return (float) Math.pow(idf(Math.max(1, count), passages) / idf(1, passages), RARITY_POWER);
  }

  /**
   * How many passages have the term. A series counts as a few, since a year of lunches does not
   * make "lunch" say less.
   */
  int spread(int term) {
    return postings.count(term) - Math.max(0, datedTitles.count(term) - SERIES);
  }

  private static double idf(int count, int passages) {
    return Math.log((passages + 1) / (count + 0.5));
  }

  long bytes() {
    return postings.bytes() + datedTitles.bytes() + 2L * Integer.BYTES * passages;
  }

  /** Makes one part, whose passages are numbered from zero. */
  static final class Builder {
    private final Postings.Builder postings =
        new Postings.Builder(
            (times, tenths) -> Math.min(times, MOST_TIMES) << TENTHS_BITS | tenths);
    private final Postings.Builder datedTitles = new Postings.Builder((times, one) -> one);
    private final int[] lengths;

    Builder(int mostPassages) {
      lengths = new int[mostPassages];
    }

    /** Takes a passage's terms. */
    Terms.Sink passage(int passage) {
      return (term, kind) -> {
        postings.add(term, passage, kind.tenths);
        lengths[passage]++;
      };
    }

    void add(int passage, String foldedTitle, String foldedText) {
      Terms.Sink sink = passage(passage);
      for (int i = 0; i < TITLE_TIMES; i++) {
        Terms.read(foldedTitle, sink);
      }
      Terms.read(foldedText.substring(0, Math.min(LEAD_CHARS, foldedText.length())), sink);
      Terms.read(foldedText, sink);
    }

    void addDatedTitle(int passage, Set<Integer> tellingTerms) {
      tellingTerms.forEach(term -> datedTitles.add(term, passage, 1));
    }

    int terms() {
      return postings.size();
    }

    Part build(int passages) {
      return new Part(
          postings.build(),
          datedTitles.build(),
          ImmutableIntArray.copyOf(Arrays.copyOf(lengths, passages)));
    }
  }
}
