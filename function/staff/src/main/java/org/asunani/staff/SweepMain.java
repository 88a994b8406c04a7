package org.asunani.staff;

import java.time.Clock;
import org.asunani.config.Env;
import org.asunani.config.SetupException;
import org.asunani.log.Log;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.sweep.Sweep;

/** The scheduled job. It exits with status 1 if any step failed. */
public final class SweepMain {
  private SweepMain() {}

  public static void main(String[] args) {
    Log.captureLibraries();
    System.exit(sweep(Env.system()) ? 0 : 1);
  }

  private static boolean sweep(Env env) {
    try (StaffDatabase database = StaffDatabase.forCommand(env, Clock.systemUTC())) {
      Sweep.Report report = Sweep.run(database, env);
      Log.info("swept")
          .with("holds_closed", report.holdsClosed())
          .with("messages_deleted", report.messagesDeleted())
          .with("mails_sent", report.mailsSent())
          .with("feeds_read", report.feedsRead())
          .with("failures", report.failures())
          .write();
      return report.failures() == 0;
    } catch (SetupException e) {
      Log.error("start_refused").with("message", e.getMessage()).write();
    } catch (RuntimeException e) {
      Log.error("sweep_failed").withStackTrace(e).write();
    }
    return false;
  }
}
