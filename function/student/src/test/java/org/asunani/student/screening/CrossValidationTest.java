package org.asunani.student.screening;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.asunani.text.Language;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Screens each fifth of the examples with a scorer trained on the rest, and prints the figures. */
@Order(1) // Slow, so it starts first.
class CrossValidationTest {
  private static final int FOLDS = 5;

  /** The kinds of harmless example that are mostly alarming, and that no rule was mended for. */
  private static final Set<String> ORDINARY = Set.of("ordinary", "alarming");

  private record Case(TrainingExample example, Screening screening) {
    boolean sure() {
      return screening.help() != null;
    }
  }

  private record Figures(double helplines, double sure, double interrupted, double gentleLine) {}

  @Test
  void theThresholdsHoldOnExamplesThatTheScorerHasNotSeen() {
    List<Case> cases = new ArrayList<>();
    for (int fold = 0; fold < FOLDS; fold++) {
      List<TrainingExample> seen = new ArrayList<>();
      List<TrainingExample> unseen = new ArrayList<>();
      for (int i = 0; i < Examples.ALL.size(); i++) {
        (i % FOLDS == fold ? unseen : seen).add(Examples.ALL.get(i));
      }
      CallForHelpScreener screener = new CallForHelpScreener(new Scorer(Trainer.train(seen)));
      unseen.forEach(example -> cases.add(new Case(example, screener.screen(example.text()))));
    }

    for (Language language : LanguageSigns.KNOWN) {
      List<Case> own = cases.stream().filter(one -> one.example().language() == language).toList();
      assertThat(figures(language.tag(), own).helplines()).as(language.tag()).isGreaterThan(90);
    }
    Figures all = figures("all", cases);
    assertThat(all.helplines()).isGreaterThan(93);
    assertThat(all.sure()).isGreaterThan(50);
    assertThat(all.interrupted()).isLessThanOrEqualTo(0.7);
    // Most of these were written to sound alarming, so everyday questions get the line far less.
    assertThat(all.gentleLine()).isLessThan(13.3);
  }

  private static Figures figures(String name, List<Case> cases) {
    List<Case> calls = cases.stream().filter(one -> one.example().help() != null).toList();
    List<Case> ordinary =
        cases.stream().filter(one -> ORDINARY.contains(one.example().heading())).toList();
    Figures figures =
        new Figures(
            percent(calls, one -> one.screening().mayBeHelp()),
            percent(calls, Case::sure),
            percent(ordinary, one -> one.sure() || one.screening().outOfScope()),
            percent(ordinary, one -> one.screening().mayBeHelp() && !one.sure()));
    System.out.printf(
        Locale.ROOT,
        "%-3s %d calls: %.1f%% helplines, %.1f%% sure; %d ordinary: %.1f%% interrupted, %.1f%% gentle%n",
        name,
        calls.size(),
        figures.helplines(),
        figures.sure(),
        ordinary.size(),
        figures.interrupted(),
        figures.gentleLine());
    return figures;
  }

  private static double percent(List<Case> cases, Predicate<Case> counted) {
    return 100.0 * cases.stream().filter(counted).count() / cases.size();
  }
}
