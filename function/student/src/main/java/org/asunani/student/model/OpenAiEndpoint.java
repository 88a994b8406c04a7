package org.asunani.student.model;

import static org.asunani.config.Setting.ASUNANI_MODEL_KEY;
import static org.asunani.config.Setting.ASUNANI_MODEL_URL;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import org.asunani.config.Env;
import org.asunani.config.SetupException;

/** An OpenAI-compatible server. No message quotes the key, or the URL, which might hold one. */
record OpenAiEndpoint(URI chatCompletions, Optional<String> key) implements ModelSettings.Endpoint {
  private static final String URL_FORM =
      "an http or https URL with no user or password, such as https://api.openai.com/v1";

  static OpenAiEndpoint from(Env env) {
    URI url =
        chatCompletions(env.required(ASUNANI_MODEL_URL, URL_FORM))
            .orElseThrow(
                () -> new SetupException(ASUNANI_MODEL_URL + " must be " + URL_FORM + "."));
    Optional<String> key = env.optional(ASUNANI_MODEL_KEY);
    if (key.isPresent() && !key.get().matches("\\p{Graph}+")) {
      throw new SetupException(ASUNANI_MODEL_KEY + " must be ASCII, with no space or line break.");
    }
    boolean loopback = url.getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]");
    if (key.isPresent() && url.getScheme().equals("http") && !loopback) {
      throw new SetupException(
          "%s must be https, or %s would cross the network in plain text."
              .formatted(ASUNANI_MODEL_URL, ASUNANI_MODEL_KEY));
    }
    return new OpenAiEndpoint(url, key);
  }

  /** Providers publish either the base URL or the whole one, and some need a query. */
  private static Optional<URI> chatCompletions(String url) {
    try {
      return Optional.of(
              new URI(url.replaceFirst("(/chat/completions)?/?(?=\\?|$)", "/chat/completions")))
          .filter(uri -> url.matches("https?://[^/#][^#]*"))
          .filter(uri -> uri.getHost() != null && uri.getUserInfo() == null)
          .filter(uri -> uri.getPort() != 0 && uri.getPort() <= 65_535);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return chatCompletions.getHost();
  }
}
