package org.asunani.student.screening;

import static org.asunani.text.Language.CHINESE;
import static org.asunani.text.Language.ENGLISH;
import static org.asunani.text.Language.JAPANESE;
import static org.asunani.text.Language.PORTUGUESE;
import static org.asunani.text.Language.VIETNAMESE;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/** How many signs of each language a message has. */
final class LanguageSigns {
  /** Those that the scorer is trained on. */
  static final List<Language> KNOWN = List.of(JAPANESE, ENGLISH, PORTUGUESE, VIETNAMESE, CHINESE);

  private static final List<List<Language>> BY_SCRIPT =
      List.of(List.of(JAPANESE, CHINESE), List.of(ENGLISH, PORTUGUESE, VIETNAMESE));
  private static final RuleBook SIGNS = RuleBook.bundled("languages");
  private static final Charset JAPANESE_CHARACTERS = Charset.forName("windows-31j");

  private final Multiset<Language> signs = EnumMultiset.create(Language.class);
  private final int signsOfAnother;

  LanguageSigns(String text) {
    FoundPhrases message = SIGNS.read(text);
    for (Language language : KNOWN) {
      RulePattern words = SIGNS.list(language.name().toLowerCase(Locale.ROOT));
      signs.add(language, message.endsOf(words).cardinality());
    }
    signsOfAnother = message.endsOf(SIGNS.list("another language")).cardinality();

    String folded = RuleSpelling.of(text);
    String toneless = ScorerSpelling.toneless(folded);
    CharsetEncoder japanese = JAPANESE_CHARACTERS.newEncoder();
    for (int i = 0; i < folded.length(); i++) {
      char character = folded.charAt(i);
      if (character != toneless.charAt(i)) {
        signs.add(VIETNAMESE);
      } else if (Character.isIdeographic(character) && !japanese.canEncode(character)) {
        signs.add(CHINESE);
      }
    }
  }

  /** The language with the most signs; none on a tie. */
  @Nullable Language clear() {
    Language leader = null;
    int most = signsOfAnother;
    for (Language language : KNOWN) {
      if (signs.count(language) >= most) {
        leader = signs.count(language) > most ? language : null;
        most = signs.count(language);
      }
    }
    return leader;
  }

  /** For each script, the languages that no other outdoes: "me" is a mother only in Vietnamese. */
  Set<Language> likely() {
    Set<Language> likely = EnumSet.noneOf(Language.class);
    for (List<Language> rivals : BY_SCRIPT) {
      int most = rivals.stream().mapToInt(signs::count).max().orElse(0);
      rivals.stream().filter(language -> signs.count(language) == most).forEach(likely::add);
    }
    // With no tone marks, its short words would be found in anything.
    if (signs.count(VIETNAMESE) == 0) {
      likely.remove(VIETNAMESE);
    }
    return likely;
  }
}
