package org.asunani.student.screening;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.asunani.help.HelpCategory;
import org.asunani.text.Language;

/** How much a message sounds like a call for help, by the weights that the build trained. */
final class Scorer {
  static final String FILE = "screening/weights.bin";
  static final List<HelpCategory> CATEGORIES = List.of(HelpCategory.values());

  // Log-odds, chosen by cross-validation: CrossValidationTest prints what they give.
  static final double SURE = 2.75;
  static final double POSSIBLE = -0.7;

  // Each part of a message is another chance of a false alarm, so a part must score higher, by the
  // logarithm of their number. The bound keeps a long message from drowning a call.
  private static final double LEAST_DOUBT = 1;
  private static final double MOST_DOUBT = 2;

  private static final int FEATURES_SHOWN = 6;

  /** The passage of a message that scored highest. */
  record Score(double value, Features passage) {}

  private final Weights calls;
  private final Weights categories;

  Scorer(byte[] weights) {
    ByteBuffer bytes = ByteBuffer.wrap(weights);
    calls = new Weights(bytes);
    categories = new Weights(bytes);
  }

  Score score(String text, Set<Language> languages) {
    String spelled = ScorerSpelling.of(text);
    boolean isShort = MessageParts.isShort(spelled);
    Features whole = new Features(isShort ? spelled : "", languages);
    Score best = new Score(calls.score(whole, 0), whole);
    Set<String> parts = MessageParts.partsOf(text, spelled);
    double doubt = Math.min(MOST_DOUBT, Math.max(LEAST_DOUBT, Math.log(parts.size())));
    for (String part : parts) {
      // A long message may quote a notice in one language, and call for help in another.
      Features features =
          new Features(part, isShort ? languages : new LanguageSigns(part).likely());
      double value = calls.score(features, 0) - doubt;
      if (value > best.value()) {
        best = new Score(value, features);
      }
    }
    return best;
  }

  HelpCategory categoryOf(Score score) {
    return Collections.max(
        CATEGORIES,
        comparingDouble(
            category -> categories.score(score.passage(), CATEGORIES.indexOf(category))));
  }

  /** The score, and what raised it most. */
  String explain(Score score) {
    Features passage = score.passage();
    return String.format(Locale.ROOT, "score %.1f: ", score.value())
        + Arrays.stream(passage.all)
            .boxed()
            .filter(feature -> calls.of(feature, 0) > 0)
            .sorted(comparingDouble(feature -> -calls.of(feature, 0) * passage.strengthOf(feature)))
            .limit(FEATURES_SHOWN)
            .map(Features::describe)
            .collect(joining(" "));
  }
}
