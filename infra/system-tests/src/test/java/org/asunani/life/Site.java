package org.asunani.life;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.console.IapSignIn;
import org.asunani.staff.console.SignIn;
import org.asunani.testbed.Login;
import org.asunani.testbed.Stack;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDeployment;
import org.asunani.testing.TestFeed;

/** Both functions on one database, and a publisher. Sequences use it one after another. */
final class Site implements AutoCloseable {
  private final Stack parts = new Stack();

  final TestDeployment deployment = parts.push(new TestDeployment());
  final TestFeed feed = parts.push(new TestFeed());
  final Env env = deployment.db.env(Login.STAFF).with(Setting.ASUNANI_SOURCE_HOSTS, feed.host());
  final TestConsole console = parts.push(new TestConsole(env, deployment.clock, Site::once));

  /** Checks each person's signature once, since that would be much of a page's time. */
  private static SignIn once(SignIn real) {
    Map<String, Actor> known = new ConcurrentHashMap<>();
    return (request, visit) ->
        known.computeIfAbsent(
            request.getFirstHeader(IapSignIn.HEADER).orElseThrow(),
            header -> real.identify(request, visit));
  }

  /** A board's write visits every open school, so those of earlier sequences would slow it. */
  void closeSchools() {
    deployment.db.sql("UPDATE school SET closed_at = now() WHERE closed_at IS NULL");
  }

  @Override
  public void close() {
    parts.close();
  }
}
