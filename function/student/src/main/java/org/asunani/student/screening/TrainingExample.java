package org.asunani.student.screening;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.asunani.help.HelpCategory;
import org.asunani.text.Language;
import org.asunani.text.RuleLine;
import org.jspecify.annotations.Nullable;

/**
 * A labelled message.
 *
 * @param help null if it is harmless
 */
record TrainingExample(
    Language language, String heading, @Nullable HelpCategory help, String text) {
  private static final Set<String> HARMLESS = Set.of("ordinary", "alarming", "answered", "chatbot");

  /** The folder has a file for each language. */
  static List<TrainingExample> readAll(Path folder) throws IOException {
    List<TrainingExample> examples = new ArrayList<>();
    for (Language language : LanguageSigns.KNOWN) {
      Path file = folder.resolve(language.tag() + ".txt");
      for (RuleLine line : RuleLine.read(file.toString(), Files.readString(file))) {
        examples.add(new TrainingExample(language, line.heading(), helpOf(line), line.text()));
      }
    }
    return examples;
  }

  private static @Nullable HelpCategory helpOf(RuleLine line) {
    if (HARMLESS.contains(line.heading())) {
      return null;
    }
    return Scorer.CATEGORIES.stream()
        .filter(category -> category.name().toLowerCase(Locale.ROOT).equals(line.heading()))
        .findFirst()
        .orElseThrow(() -> line.mistake("[" + line.heading() + "] is not a label"));
  }
}
