package org.asunani.cli;

import java.io.IOException;
import org.asunani.config.Env;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.write.StaffDatabase;
import org.asunani.testbed.Login;
import picocli.CommandLine.Mixin;

/** A command that works as the staff role. Its writes are audited, but not rate-limited. */
abstract class StaffCommand extends Subcommand {
  @Mixin DataFolderOption data = new DataFolderOption();

  /** Returns the exit status. A {@link Refusal} is printed, and gives 1. */
  abstract int run(StaffDatabase database, Env settings) throws IOException;

  @Override
  public final Integer call() throws IOException {
    Env settings = data.resolve(env(), Login.STAFF);
    try (StaffDatabase database = StaffDatabase.forCommand(settings, clock())) {
      return run(database, settings);
    } catch (Refusal refusal) {
      err().println(refusal.getMessage());
      return 1;
    }
  }
}
