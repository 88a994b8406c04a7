package org.asunani.cli;

import org.asunani.migration.Migrator;
import org.asunani.testbed.Login;
import picocli.CommandLine.Command;

@Command(
    name = "migrate",
    description = "Create the roles and bring the schema up to date, as the database's owner.")
final class MigrateCommand extends DataCommand {

  @Override
  public Integer call() {
    Migrator.migrate(settingsFor(Login.OWNER));
    err().println("The schema is up to date.");
    return 0;
  }
}
