package org.asunani.privacy;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.asunani.text.Folding;
import org.asunani.text.PhraseIndex;

/** Finds the names on a school's list, whatever their spacing, width, case, accents or kana. */
final class SchoolNames {
  private static final CharMatcher BETWEEN_PARTS =
      CharMatcher.whitespace().or(CharMatcher.anyOf("・･,，"));

  /** How a name is on the list. The less of it there is, the likelier it is an ordinary word. */
  private enum Listed {
    IN_FULL,
    AS_ONE_WORD,
    AS_PART
  }

  private final PhraseIndex<Listed> index;
  private final boolean empty;

  SchoolNames(Collection<String> names) {
    Map<String, Listed> spellings = new HashMap<>();
    for (String name : names) {
      List<String> parts =
          Splitter.on(BETWEEN_PARTS)
              .splitToStream(name)
              .map(part -> respell(part).text())
              .filter(part -> !part.isEmpty())
              .toList();
      if (parts.size() == 1) {
        spellings.put(parts.get(0), Listed.AS_ONE_WORD);
      } else if (parts.size() > 1) {
        parts.forEach(part -> spellings.putIfAbsent(part, Listed.AS_PART));
        spellings.put(String.join("", parts), Listed.IN_FULL);
        spellings.put(String.join("", Lists.reverse(parts)), Listed.IN_FULL);
      }
    }
    index = new PhraseIndex<>(spellings);
    empty = spellings.isEmpty();
  }

  List<Detail> find(String typed) {
    List<Detail> found = new ArrayList<>();
    if (empty) {
      return found;
    }
    Respelled text = respell(typed);
    for (int at = 0; at < text.text().length(); at++) {
      int start = at;
      index.findAt(
          text.text(),
          start,
          (listed, end) -> {
            Detail name = text.asTyped(Detail.Kind.NAME, start, end);
            if (readsAsAName(typed, name, listed)) {
              found.add(name);
            }
          });
    }
    return found;
  }

  private static boolean readsAsAName(String typed, Detail name, Listed listed) {
    String word = typed.substring(name.start(), name.end());
    UnicodeScript script = UnicodeScript.of(word.codePointAt(0));
    boolean standsAlone =
        (name.start() == 0 || UnicodeScript.of(typed.codePointBefore(name.start())) != script)
            && (name.end() == typed.length()
                || UnicodeScript.of(typed.codePointAt(name.end())) != script);
    MaskingRules rules = MaskingRules.bundled();
    if (script == UnicodeScript.LATIN) {
      return standsAlone
          && (listed == Listed.IN_FULL
              || (!rules.isOrdinaryWord(word)
                  && word.length() > 1
                  && (listed == Listed.AS_ONE_WORD || Character.isUpperCase(word.charAt(0)))));
    }
    if (listed == Listed.IN_FULL || rules.isHonorificAt(typed, name.end())) {
      return true;
    }
    if (listed == Listed.AS_PART && rules.isStaffTitleAt(typed, name.end())) {
      // A teacher who shares a pupil's surname is part of the question.
      return false;
    }
    // Japanese has no spaces: 森 is in 森林, and はる in はるやすみ.
    return word.length() >= (script == UnicodeScript.HAN ? 3 : 5)
        || (standsAlone && !rules.isOrdinaryWord(word))
        || (listed == Listed.AS_ONE_WORD && script == UnicodeScript.HAN && word.length() == 2);
  }

  private static Respelled respell(String text) {
    return new Respelled(text, SchoolNames::plain);
  }

  private static int plain(int character) {
    char typed = (char) character;
    return BETWEEN_PARTS.matches(typed)
        ? Respelled.DROP
        : Character.toLowerCase(Folding.baseLetter(Folding.toHiragana(typed)));
  }
}
