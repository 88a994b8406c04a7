package org.asunani.student.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import org.asunani.text.Folding;
import org.asunani.text.PhraseIndex;
import org.asunani.text.RuleLine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PhrasesTest {
  @ParameterizedTest
  @ValueSource(strings = {"search/vocabulary.txt", "text/dates.txt", "search/corrections.txt"})
  void everyPhraseOfAListHasTheMeaningOfItsOwnLine(String file) {
    PhraseIndex<String> phrases = PhraseIndex.load(file, label -> label);
    assertThat(RuleLine.bundled(file).stream().map(RuleLine::text))
        .isNotEmpty()
        .allSatisfy(
            line -> {
              String[] parts = line.split(":");
              assertThat(Arrays.stream(parts[1].split(",")).map(String::strip))
                  .allMatch(
                      text -> phrases.longestAt(Folding.fold(text), 0).meaning().equals(parts[0]));
            });
  }

  @Test
  void aSpacedPhraseMatchesOnlyWholeWords() {
    PhraseIndex<String> phrases = new PhraseIndex<>(Map.of("mon", "Monday"));
    assertThat(phrases.longestAt("mon?", 0)).isNotNull();
    assertThat(phrases.longestAt("money", 0)).isNull();
    assertThat(phrases.longestAt("lemon", 2)).isNull();
  }
}
