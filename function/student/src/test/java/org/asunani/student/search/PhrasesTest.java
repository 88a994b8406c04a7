package org.asunani.student.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.asunani.text.Bundled;
import org.asunani.text.Folding;
import org.asunani.text.Phrases;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PhrasesTest {
  @ParameterizedTest
  @ValueSource(strings = {"search/vocabulary.txt", "search/dates.txt", "search/corrections.txt"})
  void everyPhraseOfAListHasTheMeaningOfItsOwnLine(String file) {
    Phrases<String> phrases = Phrases.load(file, label -> label);
    assertThat(Bundled.text(file).lines().filter(line -> !line.isBlank() && !line.startsWith("#")))
        .isNotEmpty()
        .allSatisfy(
            line -> {
              String[] parts = line.split(":");
              assertThat(Arrays.stream(parts[1].split(",")).map(String::strip))
                  .allMatch(text -> phrases.at(Folding.fold(text), 0).meaning().equals(parts[0]));
            });
  }

  @Test
  void aSpacedPhraseMatchesOnlyWholeWords() {
    Phrases<String> phrases = Phrases.load("search/dates.txt", label -> label);
    assertThat(phrases.at("mon?", 0)).isNotNull();
    assertThat(phrases.at("money", 0)).isNull();
    assertThat(phrases.at("lemon", 2)).isNull();
  }
}
