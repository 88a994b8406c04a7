package org.asunani.student.search;

import static java.util.Comparator.comparing;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.asunani.notice.Notice;
import org.asunani.rendering.Rendering;
import org.asunani.text.Folding;

/** The terms of notices that were indexed together. It serves for as long as most of them last. */
final class Segment {
  /** It ends with the notice that takes it past this many terms: 8 MB while it is built. */
  private static final int MOST_TERMS = 1_000_000;

  /** A due day is found by these, and through the vocabulary by their like in other languages. */
  private static final String DUE_WORDS = "\n提出物 締切";

  final WordIndex.Part own;
  final WordIndex.Part rendered;

  /** The school's number for each of its passages, or {@link Postings#GONE}. */
  final int[] numbers;

  /** How many of its passages the school still has. */
  final int live;

  private final int terms;

  private Segment(WordIndex.Part own, WordIndex.Part rendered, int[] numbers, int terms) {
    this.own = own;
    this.rendered = rendered;
    this.numbers = numbers;
    this.terms = terms;
    this.live = (int) Arrays.stream(numbers).filter(p -> p != Postings.GONE).count();
  }

  /** Indexes these notices of the school. */
  static List<Segment> of(
      SchoolNotices school, BitSet notices, IntFunction<List<Rendering>> renderings) {
    var segments = new ArrayList<Segment>();
    for (int n = notices.nextSetBit(0); n >= 0; ) {
      var own = new WordIndex.Builder(school.passages.size());
      var rendered = new WordIndex.Builder(school.passages.size());
      var numbers = new ArrayList<Integer>();
      for (; n >= 0 && own.terms() + rendered.terms() < MOST_TERMS; n = notices.nextSetBit(n + 1)) {
        Notice notice = school.notices.get(n);
        String title = Folding.fold(notice.title());
        List<Rendering> its = renderings.apply(n);
        for (int p = school.firstPassage[n]; p < school.firstPassage[n + 1]; p++) {
          Passage passage = school.passages.get(p);
          String due = notice.due() == null ? "" : DUE_WORDS;
          own.add(numbers.size(), title, Folding.fold(passage.in(notice)) + due);
          if (notice.lastDay() != null) {
            own.addDatedTitle(numbers.size(), Terms.telling(title));
          }
          if (!its.isEmpty()) {
            RenderingIndex.read(rendered, numbers.size(), notice, passage, its);
          }
          numbers.add(p);
        }
      }
      int size = numbers.size();
      segments.add(
          new Segment(
              own.build(size),
              rendered.build(size),
              Ints.toArray(numbers),
              own.terms() + rendered.terms()));
    }
    return segments;
  }

  /** {@code moved} has the new number of each of the school's passages. */
  Segment renumbered(int[] moved) {
    int[] next = Arrays.stream(numbers).map(p -> p == Postings.GONE ? p : moved[p]).toArray();
    return new Segment(own, rendered, next, terms);
  }

  /**
   * Those that stay when this many passages are to be indexed. The rest are indexed again with
   * them: any that is half gone, and any that is no larger than they are. So, as in a binary
   * counter, segments stay few, and over time each passage is indexed only a few times.
   */
  static List<Segment> worthKeeping(List<Segment> all, int passagesToIndex) {
    var kept = new ArrayList<Segment>();
    int pending = passagesToIndex;
    for (Segment segment : all.stream().sorted(comparing(each -> each.live)).toList()) {
      boolean halfGone = 2 * segment.live < segment.numbers.length;
      if (halfGone || (segment.live <= pending && segment.terms < MOST_TERMS / 2)) {
        pending += segment.live;
      } else {
        kept.add(segment);
      }
    }
    return kept;
  }
}
