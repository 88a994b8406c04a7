package org.asunani.bench;

import java.util.Map;
import org.asunani.config.Env;

/**
 * The student service as Terraform renders it. Terraform's own tests hold the file to its plans.
 *
 * @param concurrency the requests that Cloud Run sends to one instance at once
 */
record Size(int instances, int concurrency, String memory, Map<String, String> environment) {
  static final String DEFAULTS = "defaults";

  int memoryMiB() {
    int number = Integer.parseInt(memory.substring(0, memory.length() - "Mi".length()));
    return memory.endsWith("Gi") ? number * 1024 : number;
  }

  Env settings() {
    return new Env(environment);
  }
}
