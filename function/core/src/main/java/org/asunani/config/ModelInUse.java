package org.asunani.config;

import static org.asunani.config.Setting.ASUNANI_MODEL;
import static org.asunani.config.Setting.ASUNANI_MODEL_LOCATION;
import static org.asunani.config.Setting.ASUNANI_MODEL_PROVIDER;
import static org.asunani.config.Setting.ASUNANI_MODEL_URL;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/**
 * The model that answers students. Its price is looked up by {@code model} and {@code location},
 * and the rest is for telling people who receives what is sent to it.
 *
 * @param host of an OpenAI-compatible server, where this program has been told its address
 */
public record ModelInUse(String model, String location, boolean isGemini, Optional<String> host) {
  public static final String DEFAULT_MODEL = "gemini-3.5-flash-lite";

  /** Empty where the deployment runs without a model. */
  public static Optional<ModelInUse> from(Env env) {
    return env.optional(ASUNANI_MODEL_PROVIDER).filter("none"::equalsIgnoreCase).isPresent()
        ? Optional.empty()
        : Optional.of(namedBy(env));
  }

  /** Whatever the provider. */
  public static ModelInUse namedBy(Env env) {
    return new ModelInUse(
        env.optional(ASUNANI_MODEL).orElse(DEFAULT_MODEL),
        env.optional(ASUNANI_MODEL_LOCATION).orElse("global"),
        env.optional(ASUNANI_MODEL_PROVIDER).map("gemini"::equalsIgnoreCase).orElse(true),
        env.optional(ASUNANI_MODEL_URL).flatMap(ModelInUse::hostOf));
  }

  /** A bad address is for the programs that call it to refuse. */
  private static Optional<String> hostOf(String url) {
    try {
      return Optional.ofNullable(new URI(url).getHost());
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return model + " (" + location + ")";
  }
}
