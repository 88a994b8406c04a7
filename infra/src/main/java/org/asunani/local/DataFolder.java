package org.asunani.local;

import java.nio.file.Path;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.config.SetupException;

/** Where {@code asunani local} keeps its database, and tells other commands how to reach it. */
public record DataFolder(Path path) {
  /** Who a command connects as. */
  public enum Login {
    OWNER,
    STUDENT,
    STAFF
  }

  public Env settingsFor(Login login, Env env) {
    if (env.optional(Setting.ASUNANI_DB_URL).isPresent()) {
      return env;
    }
    throw new SetupException("ASUNANI_DB_URL is not set.");
  }
}
