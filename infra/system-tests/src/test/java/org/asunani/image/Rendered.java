package org.asunani.image;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.asunani.bench.Program;

/** The two deployments whose environments Terraform's own tests hold to environments.json. */
enum Rendered {
  GEMINI,
  OPENAI;

  static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();

  Map<String, String> environment(Program program) {
    try {
      return new Gson()
          .fromJson(
              Files.readString(CHECKOUT.resolve("terraform/tests/environments.json")),
              new TypeToken<Map<String, Map<String, Map<String, String>>>>() {})
          .get(name().toLowerCase(Locale.ROOT))
          .get(program.name().toLowerCase(Locale.ROOT));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
