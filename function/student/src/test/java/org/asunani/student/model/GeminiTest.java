package org.asunani.student.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_MODEL;

import com.google.cloud.vertexai.api.GenerateContentRequest;
import io.grpc.Status.Code;
import java.util.Map;
import org.asunani.config.Env;
import org.asunani.emulator.Emulator;
import org.asunani.emulator.Script;
import org.asunani.emulator.VertexEmulator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GeminiTest extends ModelContract {
  @AutoClose static final VertexEmulator VERTEX = VertexEmulator.start();

  @Override
  Emulator provider() {
    return VERTEX;
  }

  @Override
  int providerPort() {
    return VERTEX.port();
  }

  @Override
  Env env(int port) {
    return new Env(Map.of("VERTEX_EMULATOR_HOST", "127.0.0.1:" + port));
  }

  @Override
  int manyAtOnce() {
    return 1000;
  }

  @Test
  void everyRequestTurnsTheSafetyFiltersOn() {
    play(Script.saying("a"));

    assertThat(
            firstRequest().getSafetySettingsList().stream()
                .map(setting -> setting.getCategory() + "=" + setting.getThreshold()))
        .containsExactlyInAnyOrder(
            "HARM_CATEGORY_HATE_SPEECH=BLOCK_MEDIUM_AND_ABOVE",
            "HARM_CATEGORY_DANGEROUS_CONTENT=BLOCK_MEDIUM_AND_ABOVE",
            "HARM_CATEGORY_HARASSMENT=BLOCK_MEDIUM_AND_ABOVE",
            "HARM_CATEGORY_SEXUALLY_EXPLICIT=BLOCK_MEDIUM_AND_ABOVE");
  }

  @ParameterizedTest
  @EnumSource(names = {"INTERNAL", "UNKNOWN", "DATA_LOSS", "DEADLINE_EXCEEDED"})
  void googlesOwnServerErrorBeforeAnyOutputCostsNothing(Code code) {
    assertThat(play(Script.start().fail(code)))
        .isInstanceOf(Ending.Rejected.class)
        .matches(Ending::providerFailed);
    assertThat(VERTEX.callCount()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "gemini-3.5-flash,1",
    "gemini-3.8-flash,1",
    "gemini-10-pro-preview,1",
    "gemini-3.5-flash-lite,0",
    "gemini-2.5-flash,0",
    "gemma-4,0"
  })
  void aModelThatThinksByDefaultIsAskedToThinkLittle(String id, long level) {
    try (Model model = ModelSettings.from(env(VERTEX.port()).with(ASUNANI_MODEL, id)).open(1)) {
      ask(model);
    }

    assertThat(thinkingLevel(firstRequest())).isEqualTo(level);
  }

  @Test
  void aChunkTooLargeToAcceptIsNotMistakenForTheProvidersOwnRefusal() {
    // gRPC reports both as RESOURCE_EXHAUSTED.
    assertThat(play(Script.saying("x".repeat(2_000_000)))).isInstanceOf(Ending.Unknown.class);
    assertThat(VERTEX.callCount()).isEqualTo(1);
  }

  private static GenerateContentRequest firstRequest() {
    return (GenerateContentRequest) VERTEX.calls().get(0).request();
  }

  /** The library is older than the field, which is number 4. Low is 1, and 0 is none. */
  private static long thinkingLevel(GenerateContentRequest request) {
    var fields = request.getGenerationConfig().getThinkingConfig().getUnknownFields();
    return fields.getField(4).getVarintList().stream().findFirst().orElse(0L);
  }
}
