package org.asunani.bench;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.asunani.config.Env;

/**
 * The student service as Terraform renders it. Terraform's own tests hold the file to its plans.
 *
 * @param concurrency the requests that Cloud Run sends to one instance at once
 */
record Size(int instances, int concurrency, String memory, Map<String, String> environment) {
  static final String DEFAULTS = "defaults";

  static Size rendered(Path checkout, String name) throws IOException {
    String json = Files.readString(checkout.resolve("terraform/tests/instances.json"));
    return Objects.requireNonNull(
        new Gson().fromJson(json, new TypeToken<Map<String, Size>>() {}).get(name), name);
  }

  int memoryMiB() {
    int number = Integer.parseInt(memory.substring(0, memory.length() - "Mi".length()));
    return memory.endsWith("Gi") ? number * 1024 : number;
  }

  /** Terraform's settings, with this machine's addresses. */
  Env settings(Env addresses) {
    Map<String, String> all = new HashMap<>(environment);
    all.putAll(addresses.asMap());
    return new Env(all);
  }
}
