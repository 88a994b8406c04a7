package org.asunani.cli;

import java.nio.file.Path;
import org.asunani.config.Env;
import org.asunani.local.DataFolder;
import org.asunani.testbed.Login;
import picocli.CommandLine.Option;

/** A command that uses a database. */
abstract class DataCommand extends Subcommand {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "The folder of 'asunani local', used where ASUNANI_DB_URL is not set. Default: ${DEFAULT-VALUE}")
  Path data = Path.of(System.getProperty("asunani.home", "."), ".asunani");

  /** The settings if they name a database; otherwise those of the running local. */
  final Env settingsFor(Login login) {
    return new DataFolder(data).settingsFor(login, env());
  }
}
