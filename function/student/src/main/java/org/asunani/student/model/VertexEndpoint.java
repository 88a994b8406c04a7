package org.asunani.student.model;

import static org.asunani.config.Setting.GOOGLE_CLOUD_PROJECT;
import static org.asunani.config.Setting.VERTEX_EMULATOR_HOST;

import com.google.common.net.HostAndPort;
import java.util.Optional;
import org.asunani.config.Env;

/** Vertex AI, or its emulator, which is reached in plain text and with no credentials. */
record VertexEndpoint(HostAndPort address, String project, boolean emulated)
    implements ModelSettings.Endpoint {

  static VertexEndpoint from(Env env, String location) {
    Optional<String> emulator = env.optional(VERTEX_EMULATOR_HOST);
    if (emulator.isPresent()) {
      return new VertexEndpoint(
          parse(emulator.get())
              .orElseThrow(() -> env.invalid(VERTEX_EMULATOR_HOST, "a host and port, HOST:PORT")),
          env.optional(GOOGLE_CLOUD_PROJECT).orElse("emulated"),
          true);
    }
    String project =
        env.required(GOOGLE_CLOUD_PROJECT, "the Google Cloud project that pays for Gemini");
    if (!project.matches("[a-z0-9][a-z0-9.:-]*")) {
      throw env.invalid(GOOGLE_CLOUD_PROJECT, "a project's id, not its display name");
    }
    return new VertexEndpoint(HostAndPort.fromParts(host(location), 443), project, false);
  }

  private static String host(String location) {
    return switch (location) {
      case "global" -> "aiplatform.googleapis.com";
      case "us", "eu" -> "aiplatform." + location + ".rep.googleapis.com";
      default -> location + "-aiplatform.googleapis.com";
    };
  }

  private static Optional<HostAndPort> parse(String address) {
    try {
      return Optional.of(HostAndPort.fromString(address))
          .filter(parsed -> parsed.hasPort() && parsed.getHost().matches("[\\w.:-]+"));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
