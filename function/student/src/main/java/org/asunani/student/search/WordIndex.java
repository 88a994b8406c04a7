package org.asunani.student.search;

import org.asunani.student.search.Terms.Kind;

/** Ranks passages by their words, with BM25. All but the rarity of a term is worked out ahead. */
record WordIndex(Postings postings, int passages) {
  private static final float K1 = 1.0f;
  private static final float B = 0.6f;

  /** Turns the most that a term can give a passage into the largest byte. */
  private static final float SCALE = Postings.MAX_VALUE / (K1 + 1) / (Kind.WORD.tenths / 10f);

  /** Above 1, one rare term outweighs several common ones. */
  private static final double RARITY_POWER = 1.25;

  private static final int TITLE_TIMES = 3;

  /** A text's first words tend to name its subject, so they count twice. */
  private static final int LEAD_CHARS = 20;

  /** Each passage's score. One word that no other passage has gives about 3. */
  float[] scores(String foldedQuery) {
    float[] scores = new float[passages];
    for (int term : Terms.all(foldedQuery)) {
      postings.addTo(scores, term, rarity(term) / SCALE);
    }
    return scores;
  }

  /** From about 0 for a term that every passage has, to 1 for a term that at most one has. */
  float rarity(int term) {
    return (float) Math.pow(idf(Math.max(1, postings.count(term))) / idf(1), RARITY_POWER);
  }

  private double idf(int count) {
    return Math.log((passages + 1) / (count + 0.5));
  }

  long bytes() {
    return postings.bytes();
  }

  static final class Builder {
    private final Postings.Builder postings = new Postings.Builder(this::bm25);
    private final int[] lengths;
    private long totalLength;
    private int passagesRead;

    Builder(int passages) {
      lengths = new int[passages];
    }

    void add(int passage, String foldedTitle, String foldedText) {
      Terms.Sink sink =
          (term, kind) -> {
            postings.add(term, passage, kind.tenths);
            lengths[passage]++;
            totalLength++;
          };
      for (int i = 0; i < TITLE_TIMES; i++) {
        Terms.read(foldedTitle, sink);
      }
      Terms.read(foldedText.substring(0, Math.min(LEAD_CHARS, foldedText.length())), sink);
      Terms.read(foldedText, sink);
      passagesRead++;
    }

    /** In a school of several parts, the average is that of the thousands of passages so far. */
    private int bm25(int passage, int count, int tenths) {
      float average = (float) totalLength / passagesRead;
      float lengthFactor = 1 - B + B * lengths[passage] / average;
      float saturated = count * (K1 + 1) / (count + K1 * lengthFactor);
      return Math.round(tenths / 10f * saturated * SCALE);
    }

    WordIndex build() {
      return new WordIndex(postings.build(), lengths.length);
    }
  }
}
