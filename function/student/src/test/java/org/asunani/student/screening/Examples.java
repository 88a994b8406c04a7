package org.asunani.student.screening;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** The labelled messages that the build trains on. */
final class Examples {
  static final List<TrainingExample> ALL = read();

  private Examples() {}

  static List<String> under(String heading) {
    List<String> texts =
        ALL.stream().filter(e -> e.heading().equals(heading)).map(TrainingExample::text).toList();
    assertThat(texts).isNotEmpty();
    return texts;
  }

  private static List<TrainingExample> read() {
    try {
      return TrainingExample.readAll(Path.of("src/main/examples"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
