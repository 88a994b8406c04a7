package org.asunani.student.screening;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.asunani.text.PhraseIndex;
import org.asunani.text.RuleLine;

/** Named lists of patterns. Lines under the same heading, in any file, make one list. */
final class RuleBook {
  /** A line with an example beside it, which can be told apart from the rest of its list. */
  record Rule(RuleLine line, RulePattern pattern, String example) {}

  private static final String EXAMPLE = " e.g. ";
  private static final String HARMLESS = "harmless";

  private final Map<String, RulePattern.AnyOf> lists = new HashMap<>();
  private final List<Rule> rules = new ArrayList<>();
  private final Map<String, RuleLine> withoutExample = new HashMap<>();
  private final PhraseIndex<List<RulePattern.Phrases>> index;
  private final RulePattern.Phrases harmless = named(HARMLESS).phrases;

  RuleBook(List<RuleLine> lines) {
    Set<String> headings = new HashSet<>();
    lines.forEach(line -> headings.add(line.heading()));
    Map<String, List<RulePattern.Phrases>> phrases = new HashMap<>();
    SetMultimap<String, String> uses = HashMultimap.create();
    for (RuleLine line : lines) {
      String[] written = line.text().split(Pattern.quote(EXAMPLE), 2);
      RuleParser parser =
          new RuleParser(
              line,
              written[0].strip(),
              name -> {
                if (!headings.contains(name)) {
                  throw line.mistake("there is no list called [" + name + "]");
                }
                if (leadsTo(name, line.heading(), uses)) {
                  throw line.mistake("[" + line.heading() + "] would contain itself");
                }
                uses.put(line.heading(), name);
                return named(name);
              },
              (phrase, list) ->
                  phrases.computeIfAbsent(phrase, unused -> new ArrayList<>(1)).add(list));
      if (written.length == 1) {
        parser.addTo(named(line.heading()));
        withoutExample.putIfAbsent(line.heading(), line);
      } else {
        RulePattern.AnyOf rule = new RulePattern.AnyOf();
        parser.addTo(rule);
        rules.add(new Rule(line, rule, written[1].strip()));
      }
      if (!named(HARMLESS).others.isEmpty()) {
        throw line.mistake("[harmless] takes plain phrases only");
      }
    }
    index = new PhraseIndex<>(phrases);
  }

  static RuleBook bundled(String... names) {
    List<RuleLine> lines = new ArrayList<>();
    for (String name : names) {
      lines.addAll(RuleLine.bundled("screening/" + name + ".txt"));
    }
    return new RuleBook(lines);
  }

  private RulePattern.AnyOf named(String name) {
    return lists.computeIfAbsent(name, unused -> new RulePattern.AnyOf());
  }

  private static boolean leadsTo(String from, String to, SetMultimap<String, String> uses) {
    return from.equals(to) || uses.get(from).stream().anyMatch(used -> leadsTo(used, to, uses));
  }

  RulePattern list(String name) {
    RulePattern list = lists.get(name);
    if (list == null) {
      throw new IllegalArgumentException("the rules have no list called [" + name + "]");
    }
    return list;
  }

  /** In the order in which they are written. */
  List<Rule> rules() {
    return rules;
  }

  /** A line with no example is no rule, and under this heading nothing else would read it. */
  void requireExamples(String heading) {
    RuleLine line = withoutExample.get(heading);
    if (line != null) {
      throw line.mistake("a rule needs an example, after" + EXAMPLE.stripTrailing());
    }
  }

  FoundPhrases read(String text) {
    return new FoundPhrases(text, index, harmless);
  }
}
