package org.asunani.staff;

import com.google.cloud.functions.HttpFunction;
import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import java.io.IOException;
import java.time.Clock;
import org.asunani.config.Env;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.console.Console;
import org.asunani.staff.console.IapSignIn;
import org.asunani.staff.console.SignIn;
import org.asunani.staff.console.Site;

/** The console: server-rendered pages for admins, finance, teachers and safeguarding staff. */
public final class StaffFunction implements HttpFunction, AutoCloseable {
  private final StaffDatabase database;
  private final Console console;

  /** As it is deployed: set up from the environment, behind Identity-Aware Proxy. */
  public StaffFunction() {
    this(Env.system(), Clock.systemUTC());
  }

  public StaffFunction(Env env, Clock clock) {
    this(env, clock, new IapSignIn(env, IapSignIn.GOOGLE_KEYS, clock));
  }

  public StaffFunction(Env env, Clock clock, SignIn signIn) {
    database = StaffDatabase.forConsole(env, clock);
    try {
      console =
          new Console(Site.of(Routes.all(), Banners::of, env), database, signIn, Routes.ASSETS);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  @Override
  public void service(HttpRequest request, HttpResponse response) throws IOException {
    console.service(request, response);
  }

  @Override
  public void close() {
    database.close();
  }
}
