package org.asunani.student;

import java.time.Clock;
import java.time.Duration;
import org.asunani.config.Env;
import org.asunani.config.Service;
import org.asunani.host.FunctionHost;
import org.asunani.log.Log;

/** The student function, listening. */
public final class StudentService implements Service {
  /** Of Cloud Run's ten seconds after SIGTERM; the rest is for settling. */
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(7);

  private final StudentFunction function;
  private final FunctionHost host;

  private StudentService(StudentFunction function, FunctionHost host) {
    this.function = function;
    this.host = host;
  }

  public static StudentService start(Env env, Clock clock) {
    StudentSettings settings = StudentSettings.from(env);
    var starting = Startup.inBackground(() -> new StudentFunction(settings, clock));
    try {
      FunctionHost host =
          FunctionHost.startCompressing(
              () -> Startup.result(starting), env, Startup.SEARCH_FOR_HELP);
      Log.info("listening").with("port", host.port()).write();
      return new StudentService(Startup.result(starting), host);
    } catch (RuntimeException e) {
      var unused = starting.thenAccept(StudentFunction::close);
      throw e;
    }
  }

  public int port() {
    return host.port();
  }

  public int borrowedConnections() {
    return function.borrowedConnections();
  }

  @Override
  public void close() {
    function.prepareToStop(TIME_TO_FINISH);
    host.close();
    function.close();
  }
}
