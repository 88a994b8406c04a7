package org.asunani.student.screening;

import java.util.Map;
import org.asunani.help.HelpCategory;
import org.asunani.student.screening.RuleBook.Rule;
import org.asunani.text.Bundled;
import org.jspecify.annotations.Nullable;

/** Reaches a verdict from the rules and the scorer. */
final class CallForHelpScreener {
  private static final Map<String, HelpCategory> HEADINGS =
      Map.of(
          "self-harm", HelpCategory.SELF_HARM,
          "eating", HelpCategory.EATING,
          "abuse", HelpCategory.ABUSE,
          "bullying", HelpCategory.BULLYING,
          "sexual", HelpCategory.SEXUAL,
          "fear for a friend", HelpCategory.FRIEND,
          "distress", HelpCategory.OTHER);

  static final CallForHelpScreener BUNDLED =
      new CallForHelpScreener(new Scorer(Bundled.bytes(Scorer.FILE)));

  private final RuleBook rules = RuleBook.bundled("help", "scope");
  private final RulePattern outOfScope = rules.list("out of scope");

  private final Scorer scorer;

  CallForHelpScreener(Scorer scorer) {
    this.scorer = scorer;
    for (Rule rule : rules.rules()) {
      if (!HEADINGS.containsKey(rule.line().heading())) {
        throw rule.line().mistake("[" + rule.line().heading() + "] is not a kind of call");
      }
    }
    HEADINGS.keySet().forEach(rules::requireExamples);
  }

  Screening screen(String text) {
    FoundPhrases message = rules.read(text);
    LanguageSigns languages = new LanguageSigns(text);
    Rule rule = firstRule(message);
    if (rule != null) {
      return new Screening(HEADINGS.get(rule.line().heading()), true, false, languages.clear());
    }
    Scorer.Score score = scorer.score(text, languages.likely());
    boolean possible = score.value() >= Scorer.POSSIBLE;
    return new Screening(
        score.value() >= Scorer.SURE ? scorer.categoryOf(score) : null,
        possible,
        !possible && message.has(outOfScope),
        languages.clear());
  }

  String explain(String text) {
    Rule rule = firstRule(rules.read(text));
    return rule != null
        ? "rule " + rule.line().file() + ", line " + rule.line().number()
        : scorer.explain(scorer.score(text, new LanguageSigns(text).likely()));
  }

  private @Nullable Rule firstRule(FoundPhrases message) {
    for (Rule rule : rules.rules()) {
      if (message.has(rule.pattern())) {
        return rule;
      }
    }
    return null;
  }
}
