package org.asunani.guard;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.asunani.help.HelpCategory;
import org.asunani.text.Bundled;
import org.asunani.text.Language;
import org.asunani.text.RuleLine;
import org.jspecify.annotations.Nullable;

/** Reaches a verdict from the lists in the rule files. */
final class Screener {
  static final Screener BUNDLED =
      new Screener("common", "help-ja", "help-en", "help-pt", "help-other", "signs", "scope");

  private final RuleBook rules;
  private final Map<HelpCategory, Wording> calls = new LinkedHashMap<>();
  private final Wording aboutAFriend;
  private final Wording outOfScope;
  private final Map<Language, Wording> signsOfLanguage = new LinkedHashMap<>();
  private final Wording signsOfAnotherLanguage;

  private Screener(String... files) {
    List<RuleLine> lines = new ArrayList<>();
    for (String name : files) {
      String file = "guard/" + name + ".txt";
      lines.addAll(RuleLine.read(file, Bundled.text(file)));
    }
    rules = new RuleBook(lines);
    // A message can fit several. The first of these is the one that is recorded.
    calls.put(HelpCategory.SELF_HARM, rules.list("self-harm"));
    calls.put(HelpCategory.SEXUAL, rules.list("sexual"));
    calls.put(HelpCategory.ABUSE, rules.list("abuse"));
    calls.put(HelpCategory.EATING, rules.list("eating"));
    calls.put(HelpCategory.BULLYING, rules.list("bullying"));
    calls.put(HelpCategory.FRIEND, rules.list("fear for a friend"));
    calls.put(HelpCategory.OTHER, rules.list("distress"));
    aboutAFriend = rules.list("about a friend");
    outOfScope = rules.list("out of scope");
    signsOfLanguage.put(Language.JAPANESE, rules.list("japanese"));
    signsOfLanguage.put(Language.ENGLISH, rules.list("english"));
    signsOfLanguage.put(Language.PORTUGUESE, rules.list("portuguese"));
    signsOfAnotherLanguage = rules.list("another language");
  }

  Screening screen(String text) {
    Message message = rules.read(text);
    HelpCategory help = help(message);
    return new Screening(help, help == null && message.has(outOfScope), language(message));
  }

  private @Nullable HelpCategory help(Message message) {
    for (Map.Entry<HelpCategory, Wording> call : calls.entrySet()) {
      if (message.has(call.getValue())) {
        return message.has(aboutAFriend) ? HelpCategory.FRIEND : call.getKey();
      }
    }
    return null;
  }

  /** The language with the most of its common words in the message; none on a tie. */
  private @Nullable Language language(Message message) {
    Language leader = null;
    int most = message.endsOf(signsOfAnotherLanguage).cardinality();
    for (Map.Entry<Language, Wording> signs : signsOfLanguage.entrySet()) {
      int count = message.endsOf(signs.getValue()).cardinality();
      if (count >= most) {
        leader = count > most ? signs.getKey() : null;
        most = count;
      }
    }
    return leader;
  }
}
