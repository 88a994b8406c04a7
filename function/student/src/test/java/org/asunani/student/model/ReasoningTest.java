package org.asunani.student.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.asunani.student.model.Ending.Finished;
import org.asunani.student.model.Ending.Stop;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReasoningTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<think>[[help:other]]?</think>Friday",
        "<THINKING>hm</Thinking>Friday",
        "Fri<thought>hm</thought>day<think>never closed",
        "<think>a <reason>b</reason> c <think> d</think>Friday",
        "<seed:think>hm</seed:think><answer>Friday</answer>",
        "[THINK]hm[/THINK]Friday",
        "◁think▷hm◁/think▷Friday",
        "<|begin_of_thought|>hm<|end_of_thought|><|begin_of_solution|>Friday<|end_of_solution|>",
        "<|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>Friday",
        "<|channel>thought\nhm<channel|>Friday"
      })
  void onlyTheAnswerIsLeftWhereverTheChunksAreSplit(String said) {
    for (int at = 0; at <= said.length(); at++) {
      assertThat(read(false, Stop.COMPLETE, said.substring(0, at), said.substring(at)))
          .isEqualTo("Friday");
    }
    assertThat(read(false, Stop.COMPLETE, said.split(""))).isEqualTo("Friday");
    assertThat(read(true, Stop.COMPLETE, said.split(""))).isEqualTo("Friday");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1 < 2, I think> <b>so</b>", "<thinker> [thin] [[1]]", "a <", "a <thi"})
  void otherTextSurvives(String said) {
    assertThat(read(false, Stop.COMPLETE, said.split(""))).isEqualTo(said);
  }

  @Test
  void textThatMayBeUnopenedReasoningIsAnAnswerOnlyIfItEndsByItself() {
    assertThat(read(true, Stop.COMPLETE, "hm", "</think>", "Friday")).isEqualTo("Friday");
    assertThat(read(true, Stop.COMPLETE, "Friday")).isEqualTo("Friday");
    assertThat(read(true, Stop.OUTPUT_CAP, "hm, and")).isEmpty();
  }

  private static String read(boolean expectUnopened, Stop stop, String... chunks) {
    var answer = new StringBuilder();
    var reasoning = new Reasoning(expectUnopened, answer::append);
    List.of(chunks).forEach(reasoning);
    reasoning.finish(new Finished(stop, null));
    return answer.toString();
  }
}
