package org.asunani.guard;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.asunani.text.PhraseIndex;
import org.asunani.text.RuleLine;

/** Named lists of wordings. Lines under the same heading, in any file, make one list. */
final class RuleBook {
  private static final String HARMLESS = "harmless";

  private final Map<String, Wording.AnyOf> lists = new HashMap<>();
  private final PhraseIndex<List<Wording.Phrases>> index;
  private final Wording.Phrases harmless = named(HARMLESS).phrases;

  RuleBook(List<RuleLine> lines) {
    Set<String> headings = new HashSet<>();
    lines.forEach(line -> headings.add(line.heading()));
    Map<String, List<Wording.Phrases>> phrases = new HashMap<>();
    Map<String, Set<String>> uses = new HashMap<>();
    for (RuleLine line : lines) {
      RuleParser parser =
          new RuleParser(
              line,
              name -> {
                if (!headings.contains(name)) {
                  throw line.mistake("there is no list called [" + name + "]");
                }
                if (leadsTo(name, line.heading(), uses)) {
                  throw line.mistake("[" + line.heading() + "] would contain itself");
                }
                uses.computeIfAbsent(line.heading(), unused -> new HashSet<>()).add(name);
                return named(name);
              },
              (phrase, list) ->
                  phrases.computeIfAbsent(phrase, unused -> new ArrayList<>(1)).add(list));
      parser.addTo(named(line.heading()));
      if (!named(HARMLESS).others.isEmpty()) {
        throw line.mistake("[harmless] takes plain phrases only");
      }
    }
    index = new PhraseIndex<>(phrases);
  }

  private Wording.AnyOf named(String name) {
    return lists.computeIfAbsent(name, unused -> new Wording.AnyOf());
  }

  private static boolean leadsTo(String from, String to, Map<String, Set<String>> uses) {
    if (from.equals(to)) {
      return true;
    }
    for (String used : uses.getOrDefault(from, Set.of())) {
      if (leadsTo(used, to, uses)) {
        return true;
      }
    }
    return false;
  }

  Wording list(String name) {
    Wording list = lists.get(name);
    if (list == null) {
      throw new IllegalArgumentException("the rules have no list called [" + name + "]");
    }
    return list;
  }

  Message read(String text) {
    return new Message(text, index, harmless);
  }
}
