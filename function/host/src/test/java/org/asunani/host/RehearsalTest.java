package org.asunani.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.functions.HttpFunction;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.asunani.config.Env;
import org.junit.jupiter.api.Test;

class RehearsalTest {
  private static final Env ENV = new Env(Map.of("ASUNANI_HOST", "127.0.0.1", "PORT", "0"));
  private static final Rehearsal REHEARSAL = new Rehearsal("/search", "{\"q\":\"体操服\"}");

  @Test
  void theFunctionHasServedItOnceBeforeThePortOpens() {
    List<String> served = new CopyOnWriteArrayList<>();
    HttpFunction function =
        (request, response) ->
            served.add(
                request.getPath() + new String(request.getInputStream().readAllBytes(), UTF_8));

    try (var ignored = FunctionHost.startCompressing(() -> function, ENV, REHEARSAL)) {
      assertThat(served).containsExactly("/search{\"q\":\"体操服\"}");
    }
  }
}
