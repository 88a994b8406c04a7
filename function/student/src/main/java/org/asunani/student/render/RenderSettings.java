package org.asunani.student.render;

import static org.asunani.config.Setting.ASUNANI_MAX_OUTPUT_TOKENS;
import static org.asunani.config.Setting.ASUNANI_MODEL_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_RENDER_CALLS;
import static org.asunani.config.Setting.ASUNANI_RENDER_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_RENDER_TIME_MS;

import java.time.Duration;
import org.asunani.config.Env;
import org.asunani.money.Exchange;
import org.asunani.student.model.ModelSettings;

/**
 * The bounds on one run.
 *
 * @param time how long it goes on starting calls
 * @param deadline for one call
 * @param calls the most at once
 */
record RenderSettings(Env env, Exchange exchange, Duration time, Duration deadline, int calls) {
  static RenderSettings from(Env env) {
    return new RenderSettings(
        env,
        Exchange.from(env),
        env.millis(ASUNANI_RENDER_TIME_MS, Duration.ofSeconds(150), 100),
        env.millis(ASUNANI_RENDER_TIMEOUT_MS, Duration.ofSeconds(90), 100),
        env.integer(ASUNANI_RENDER_CALLS, 4, 1, 32));
  }

  /** The questions' model, with the job's own deadline and this output cap. */
  ModelSettings model(int outputCap) {
    return ModelSettings.from(
        env.with(ASUNANI_MODEL_TIMEOUT_MS, deadline.toMillis())
            .with(ASUNANI_MAX_OUTPUT_TOKENS, outputCap));
  }

  /**
   * The name under which tries are counted. The emulator must not use up the real model's tries.
   */
  String triedBy() {
    ModelSettings model = ModelSettings.from(env);
    return model.emulated() ? "the emulator" : model.model();
  }

  Duration holdExpiry() {
    return deadline.plusMinutes(1);
  }
}
