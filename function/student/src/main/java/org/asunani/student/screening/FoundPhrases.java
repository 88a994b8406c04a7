package org.asunani.student.screening;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.asunani.text.Folding;
import org.asunani.text.PhraseIndex;

/**
 * Where the rules' phrases stand in one message. Places are counted so that distance means much the
 * same in every language: a word takes two, and a Japanese or Chinese character one.
 */
final class FoundPhrases {
  // What a rule writes for the message's start and end, and for a sum anywhere in it. Folding
  // drops those that were typed.
  static final String START = "^";
  static final String END = "$";
  static final String SUM = "=";

  private static final Pattern ARITHMETIC =
      Pattern.compile("[0-9０-９xy)] ?[=＝×÷^] ?[-0-9０-９xy(]|[xy][²³]|√[0-9０-９]");

  record Span(int start, int end) {}

  /**
   * By {@link RulePattern.Phrases#number}: the lists with a phrase here, and those known not to
   * fit.
   */
  final BitSet present = new BitSet();

  final BitSet ruledOut = new BitSet();

  private final int length;
  private final IdentityHashMap<RulePattern.Phrases, List<Span>> spans = new IdentityHashMap<>(64);

  /** Whatever touches one of the {@code harmless} phrases, as 死に does in 必死に, is not found. */
  FoundPhrases(
      String text, PhraseIndex<List<RulePattern.Phrases>> index, RulePattern.Phrases harmless) {
    String folded =
        START + RuleSpelling.of(text) + END + (ARITHMETIC.matcher(text).find() ? SUM : "");
    int[] placeAfter = new int[folded.length()];
    int place = 0;
    for (int at = 0; at < folded.length(); at++) {
      if (RuleSpelling.beginsAt(folded, at)) {
        place += RuleSpelling.isSpaced(folded.charAt(at)) ? 2 : 1;
      }
      placeAfter[at] = place;
    }
    length = place;

    record Found(Span span, List<RulePattern.Phrases> lists) {}
    List<Found> found = new ArrayList<>();
    BitSet excused = new BitSet();
    // Hiragana in a rule is found in either kana. Katakana is not: カッター is no part of よかった.
    for (String spelling : ImmutableSet.of(folded, Folding.toHiragana(folded))) {
      for (int at = 0; at < folded.length(); at++) {
        if (RuleSpelling.beginsAt(folded, at)) {
          int start = at == 0 ? 0 : placeAfter[at - 1];
          index.findAt(
              spelling,
              at,
              (lists, end) -> {
                found.add(new Found(new Span(start, placeAfter[end - 1]), lists));
                if (lists.contains(harmless)) {
                  excused.set(start, placeAfter[end - 1]);
                }
              });
        }
      }
    }
    for (Found phrase : found) {
      if (excused.get(phrase.span().start(), phrase.span().end()).isEmpty()) {
        for (RulePattern.Phrases list : phrase.lists()) {
          present.set(list.number);
          spans.computeIfAbsent(list, unused -> new ArrayList<>(2)).add(phrase.span());
        }
      }
    }
  }

  List<Span> spansOf(RulePattern.Phrases phrases) {
    return spans.getOrDefault(phrases, List.of());
  }

  /** The places at which the pattern ends, wherever it may begin. */
  BitSet endsOf(RulePattern pattern) {
    BitSet everywhere = new BitSet();
    everywhere.set(0, length);
    return pattern.after(everywhere, this);
  }

  boolean has(RulePattern pattern) {
    return pattern.mayBeIn(this) && !endsOf(pattern).isEmpty();
  }
}
