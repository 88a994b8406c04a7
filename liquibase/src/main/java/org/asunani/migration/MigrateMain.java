package org.asunani.migration;

import org.asunani.config.Env;
import org.asunani.config.SetupException;
import org.asunani.log.Log;

/** The migration job. */
public final class MigrateMain {
  private MigrateMain() {}

  public static void main(String[] args) {
    Log.captureLibraries();
    try {
      Migrator.migrate(Env.system());
      Log.info("migrated").write();
    } catch (SetupException e) {
      Log.error("migration_failed").with("message", e.getMessage()).write();
      System.exit(1);
    }
    // The Cloud SQL connector's threads must not keep the job running.
    System.exit(0);
  }
}
