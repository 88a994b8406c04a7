package org.asunani.staff;

import com.google.cloud.functions.HttpFunction;
import java.time.Clock;
import org.asunani.config.Env;
import org.asunani.config.Service;
import org.asunani.host.FunctionHost;
import org.asunani.log.Log;

/** The console's process. */
public final class StaffMain implements Service {
  private final StaffFunction function;
  private final FunctionHost host;

  /** Serves {@code front}, which hands on to {@code function}, and closes that when it stops. */
  public StaffMain(StaffFunction function, HttpFunction front, Env env) {
    this.function = function;
    try {
      host = FunctionHost.start(front, env);
    } catch (RuntimeException e) {
      function.close();
      throw e;
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Service.main(() -> start(Env.system(), Clock.systemUTC()));
  }

  public static StaffMain start(Env env, Clock clock) {
    var function = new StaffFunction(env, clock);
    var started = new StaffMain(function, function, env);
    Log.info("started").with("function", "staff").with("port", started.port()).write();
    return started;
  }

  public int port() {
    return host.port();
  }

  @Override
  public void close() {
    host.close();
    function.close();
  }
}
