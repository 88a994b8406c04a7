package org.asunani.student.screening;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.asunani.text.RuleLine;

/** Reads one line of a rule file. The notation is explained in docs/safety.md. */
final class RuleParser {
  private static final String SIGNS = "()<>|,?~.+!^$=";
  private static final RulePattern NEAR = new RulePattern.Gap(4);
  private static final RulePattern LATER = new RulePattern.Gap(14);
  private static final RulePattern NOTHING = new RulePattern.Gap(0);

  private final RuleLine line;
  private final String text;
  private final Function<String, RulePattern> lists;
  private final BiConsumer<String, RulePattern.Phrases> phrases;
  private int at;

  /**
   * @param pattern the line, without its example
   * @param lists gives the list with a name
   * @param phrases is told of each folded phrase, and of the set that it belongs to
   */
  RuleParser(
      RuleLine line,
      String pattern,
      Function<String, RulePattern> lists,
      BiConsumer<String, RulePattern.Phrases> phrases) {
    this.line = line;
    this.text = pattern.replace(" unless ", " ! ");
    this.lists = lists;
    this.phrases = phrases;
  }

  void addTo(RulePattern.AnyOf list) {
    choices(list, ",");
    if (at < text.length()) {
      throw line.mistake("did not expect " + text.charAt(at));
    }
  }

  private void choices(RulePattern.AnyOf choices, String separator) {
    do {
      int start = at;
      String words = words();
      if (at == text.length() || ",|)".indexOf(text.charAt(at)) >= 0) {
        phrases.accept(folded(words), choices.phrases);
      } else {
        at = start;
        choices.others.add(rule());
      }
    } while (take(separator));
  }

  private RulePattern rule() {
    RulePattern rule = inOrder();
    while (true) {
      if (take("+")) {
        rule = new RulePattern.Provided(rule, inOrder(), true);
      } else if (take("!")) {
        rule = new RulePattern.Provided(rule, inOrder(), false);
      } else {
        return rule;
      }
    }
  }

  private RulePattern inOrder() {
    List<RulePattern> parts = new ArrayList<>();
    do {
      parts.add(part());
      skipSpaces();
    } while (at < text.length() && ",|)+!".indexOf(text.charAt(at)) < 0);
    return parts.size() == 1 ? parts.get(0) : new RulePattern.InOrder(parts);
  }

  private RulePattern part() {
    if (take("..")) {
      return LATER;
    } else if (take("~")) {
      return NEAR;
    } else if (take("<")) {
      String name = words();
      expect(">");
      return lists.apply(name);
    } else if (take("(")) {
      RulePattern.AnyOf choices = new RulePattern.AnyOf();
      choices(choices, "|");
      expect(")");
      if (take("?")) {
        choices.others.add(NOTHING);
      }
      return choices.others.isEmpty() ? choices.phrases : choices;
    }
    RulePattern.Phrases one = new RulePattern.Phrases();
    phrases.accept(markOrWords(), one);
    return one;
  }

  private String markOrWords() {
    for (String mark : List.of(FoundPhrases.START, FoundPhrases.END, FoundPhrases.SUM)) {
      if (take(mark)) {
        return mark;
      }
    }
    return folded(words());
  }

  private String words() {
    int start = at;
    while (at < text.length() && SIGNS.indexOf(text.charAt(at)) < 0) {
      if (text.charAt(at++) == '*') {
        skipSpaces();
        break;
      }
    }
    return text.substring(start, at).strip();
  }

  private String folded(String words) {
    String folded = RuleSpelling.of(words);
    if (folded.isEmpty()) {
      throw line.mistake("expected words after \"" + text.substring(0, at) + "\"");
    }
    // Without the space that ends its last word, a phrase matches any ending.
    return words.endsWith("*") ? folded.stripTrailing() : folded;
  }

  private void expect(String sign) {
    if (!take(sign)) {
      throw line.mistake("expected " + sign + " after \"" + text.substring(0, at) + "\"");
    }
  }

  private boolean take(String sign) {
    skipSpaces();
    boolean there = text.startsWith(sign, at);
    if (there) {
      at += sign.length();
    }
    return there;
  }

  private void skipSpaces() {
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
  }
}
