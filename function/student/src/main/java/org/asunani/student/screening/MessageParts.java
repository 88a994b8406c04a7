package org.asunani.student.screening;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Cuts a message into passages no longer than an example. Each is scored alone, so the text around
 * a call does not dilute it, and harmless text does not add up to one.
 */
final class MessageParts {
  /** In places, as in {@link FoundPhrases}: a word takes two, and a Japanese character one. */
  private static final int LONGEST = 48;

  /** For a call in a sentence, and for one in a few words. Each overlaps the last by half. */
  private static final List<Integer> WINDOWS = List.of(32, 16);

  /** A word that is longer than any real one takes a place for every so many letters. */
  private static final int LETTERS_IN_A_PLACE = 16;

  // Japanese and Chinese are often typed with a space for a full stop.
  private static final Splitter CLAUSES =
      Splitter.on(Pattern.compile("[.,;!?\\n。、，；！？．]|(?<=[\\u3001-\\uffff])[ \\u3000]"))
          .omitEmptyStrings();

  private MessageParts() {}

  static boolean isShort(String spelled) {
    return places(spelled).size() <= LONGEST;
  }

  /** The clauses of a message, and overlapping windows if it is long. All are spelled. */
  static Set<String> partsOf(String text, String spelled) {
    Set<String> parts = new LinkedHashSet<>();
    for (String written : CLAUSES.split(text)) {
      String clause = ScorerSpelling.of(written);
      if (!clause.isEmpty() && !clause.equals(spelled) && isShort(clause)) {
        parts.add(clause);
      }
    }
    List<Integer> places = places(spelled);
    if (places.size() > LONGEST) {
      for (int window : WINDOWS) {
        for (int end = window; end < places.size(); end += window / 2) {
          parts.add(spelled.substring(places.get(end - window), places.get(end)));
        }
        parts.add(spelled.substring(places.get(places.size() - window)));
      }
    }
    return parts;
  }

  /** Where in the text each place begins. */
  private static List<Integer> places(String spelled) {
    List<Integer> places = new ArrayList<>();
    int last = 0;
    for (int at = 0; at < spelled.length(); at++) {
      if (RuleSpelling.beginsAt(spelled, at) || at - last == LETTERS_IN_A_PLACE) {
        last = at;
        places.add(at);
        if (RuleSpelling.isSpaced(spelled.charAt(at)) && RuleSpelling.beginsAt(spelled, at)) {
          places.add(at);
        }
      }
    }
    return places;
  }
}
