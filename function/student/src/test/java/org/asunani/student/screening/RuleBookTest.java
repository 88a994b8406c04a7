package org.asunani.student.screening;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.asunani.text.RuleLine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleBookTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          die;                   I will DIE!;         my diet
          bull*;                 bullied;             redbull
          laugh* at me;          laughing at me;      laughing with me
          (hit|kick) me;         kick me;             kick it at me
          i (really)? need;      i need;              i never need
          <pet> bites;           my dog bites;        my fish bites
          scared ~ home;         scared to go home;   scared to go back home
          家 .. 怖い;             家に帰るのが怖い;      怖い家
          ^ help $;              help!;               help me
          answer + =;            answer 12×4;         answer 12
          pills + how many;      how many pills;      pills
          dead unless <pet>;     dead;                my cat is dead
          りすか;                 ﾘｽｶ;                 りす
          カッター;               ｶｯﾀｰ;                よかった
          死に;                   死に;                必死に
          """)
  void theNotationMeansWhatItsGuideSays(String rule, String fits, String doesNotFit) {
    RuleBook rules = book(rule);
    assertThat(rules.read(fits).has(rules.list("rule"))).isTrue();
    assertThat(rules.read(doesNotFit).has(rules.list("rule"))).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          <pets> bite;   there is no list called [pets]
          (hit|kick me;  expected )
          hit) me;       did not expect )
          hit,, me;      expected words after "hit,"
          very <rule>;   [rule] would contain itself
          """)
  void aMistakeIsNamedWithItsLine(String rule, String mistake) {
    assertThatThrownBy(() -> book(rule)).hasMessageStartingWith("rules.txt, line 2: " + mistake);
  }

  @Test
  void aRuleWithNoExampleIsAMistake() {
    book("hit me   e.g. they hit me").requireExamples("rule");
    assertThatThrownBy(() -> book("hit me").requireExamples("rule"))
        .hasMessageStartingWith("rules.txt, line 2: a rule needs an example");
  }

  @Test
  void everyRuleForCallsHearsItsOwnExample() {
    RuleBook help = RuleBook.bundled("help");
    assertThat(help.rules())
        .isNotEmpty()
        .filteredOn(rule -> !help.read(rule.example()).has(rule.pattern()))
        .extracting(RuleBook.Rule::line)
        .isEmpty();
  }

  private static RuleBook book(String rule) {
    return new RuleBook(
        RuleLine.read("rules.txt", "[rule]\n" + rule + "\n[pet]\ncat, dog\n[harmless]\n必死"));
  }
}
