package org.asunani.cli;

import org.asunani.migration.Migrator;
import org.asunani.testbed.Login;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "migrate",
    description = "Create the roles and bring the schema up to date, as the database's owner.")
final class MigrateCommand extends Subcommand {
  @Mixin DataFolderOption data = new DataFolderOption();

  @Override
  public Integer call() {
    Migrator.migrate(data.resolve(env(), Login.OWNER));
    err().println("The schema is up to date.");
    return 0;
  }
}
