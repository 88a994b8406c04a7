package org.asunani.student.screening;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.asunani.text.Bundled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainerTest {

  @Test
  void trainingAgainGivesTheBytesThatTheBuildMade() {
    assertThat(Arrays.mismatch(Trainer.train(Examples.ALL), Bundled.bytes(Scorer.FILE)))
        .as("the first byte that differs")
        .isEqualTo(-1);
  }

  @Test
  void noExampleIsWrittenTwice() {
    assertThat(Examples.ALL).extracting(TrainingExample::text).doesNotHaveDuplicates();
  }

  @Test
  void aMisspeltLabelIsNamedWithItsLine(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("ja.txt"), "[bulying]\nいじめられる");
    assertThatThrownBy(() -> TrainingExample.readAll(folder))
        .hasMessageEndingWith("ja.txt, line 2: [bulying] is not a label");
  }
}
