package org.asunani.cli;

import java.nio.file.Path;
import org.asunani.config.Env;
import org.asunani.local.DataFolder;
import org.asunani.testbed.Login;
import picocli.CommandLine.Option;

/** The {@code --data} option of every command that uses a database. */
final class DataFolderOption {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "The folder of 'asunani local', used where ASUNANI_DB_URL is not set. Default: ${DEFAULT-VALUE}")
  Path path = Path.of(System.getProperty("asunani.home", "."), ".asunani");

  DataFolder folder() {
    return new DataFolder(path);
  }

  /** The given settings if they name a database; otherwise those of the running local. */
  Env resolve(Env env, Login login) {
    return folder().settingsFor(login, env);
  }
}
