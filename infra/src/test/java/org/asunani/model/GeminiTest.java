package org.asunani.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.asunani.config.Env;
import org.asunani.emulator.Emulator;
import org.asunani.emulator.Reply;
import org.asunani.emulator.VertexEmulator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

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
    play(Reply.saying("a"));

    assertThat(VERTEX.calls().get(0).safetySettings())
        .containsExactlyInAnyOrder(
            "HARM_CATEGORY_HATE_SPEECH=BLOCK_MEDIUM_AND_ABOVE",
            "HARM_CATEGORY_DANGEROUS_CONTENT=BLOCK_MEDIUM_AND_ABOVE",
            "HARM_CATEGORY_HARASSMENT=BLOCK_MEDIUM_AND_ABOVE",
            "HARM_CATEGORY_SEXUALLY_EXPLICIT=BLOCK_MEDIUM_AND_ABOVE");
  }

  @Test
  void aChunkTooLargeToAcceptIsNotMistakenForTheProvidersOwnRefusal() {
    // gRPC reports both as RESOURCE_EXHAUSTED.
    assertThat(play(Reply.saying("x".repeat(2_000_000)))).isInstanceOf(Ending.Unknown.class);
    assertThat(VERTEX.callCount()).isEqualTo(1);
  }
}
