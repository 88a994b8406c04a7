package org.asunani.student.screening;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.asunani.text.Language;
import org.asunani.text.PhraseIndex;
import org.asunani.text.RuleLine;

/**
 * The kinds of word in a text: family, violence, a game. With them, what the scorer learns of "dad
 * hits me" carries over to words and languages for which it has no such example.
 */
final class WordKinds {
  static final WordKinds BUNDLED = new WordKinds();

  private final List<String> names = new ArrayList<>();
  private final Map<Language, PhraseIndex<BitSet>> words = new EnumMap<>(Language.class);
  private final PhraseIndex<BitSet> tonelessVietnamese;

  private WordKinds() {
    Map<String, BitSet> toneless = new HashMap<>();
    for (Language language : LanguageSigns.KNOWN) {
      Map<String, BitSet> kinds = read("screening/words/" + language.tag() + ".txt");
      words.put(language, new PhraseIndex<>(kinds));
      if (language == Language.VIETNAMESE) {
        kinds.forEach(
            (word, kind) ->
                toneless
                    .computeIfAbsent(ScorerSpelling.toneless(word), unused -> new BitSet())
                    .or(kind));
      }
    }
    tonelessVietnamese = new PhraseIndex<>(toneless);
  }

  private Map<String, BitSet> read(String file) {
    Map<String, BitSet> kinds = new HashMap<>();
    for (RuleLine line : RuleLine.bundled(file)) {
      if (!names.contains(line.heading())) {
        names.add(line.heading());
      }
      int kind = names.indexOf(line.heading());
      for (String written : line.text().split(",")) {
        String word = ScorerSpelling.of(written);
        if (word.isEmpty()) {
          throw line.mistake("expected words between commas");
        }
        // Without the space that ends it, a word matches any ending.
        String found = written.endsWith("*") ? word.stripTrailing() : word;
        kinds.computeIfAbsent(found, unused -> new BitSet()).set(kind);
      }
    }
    return kinds;
  }

  String name(int kind) {
    return names.get(kind);
  }

  BitSet in(String spelled, Set<Language> languages) {
    BitSet kinds = new BitSet();
    for (Language language : languages) {
      boolean toneless =
          language == Language.VIETNAMESE && ScorerSpelling.toneless(spelled).equals(spelled);
      find(spelled, toneless ? tonelessVietnamese : requireNonNull(words.get(language)), kinds);
    }
    return kinds;
  }

  /** A word inside a longer one does not count: 必死 is not about death. */
  private static void find(String spelled, PhraseIndex<BitSet> index, BitSet kinds) {
    class Longest {
      BitSet kinds = new BitSet();
      int end;
    }
    Longest longest = new Longest();
    for (int at = 0; at < spelled.length(); at++) {
      if (RuleSpelling.beginsAt(spelled, at)) {
        index.findAt(
            spelled,
            at,
            (found, end) -> {
              if (end > longest.end) {
                longest.kinds = found;
                longest.end = end;
              }
            });
        kinds.or(longest.kinds);
      }
    }
  }
}
