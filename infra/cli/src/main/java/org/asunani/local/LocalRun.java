package org.asunani.local;

import static java.util.Objects.requireNonNullElse;
import static org.asunani.config.Setting.ASUNANI_DB_URL;
import static org.asunani.config.Setting.ASUNANI_HOST;
import static org.asunani.config.Setting.ASUNANI_MODEL_PROVIDER;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.config.Setting.ASUNANI_PUBLIC_URL;
import static org.asunani.config.Setting.PORT;
import static org.asunani.config.Setting.VERTEX_EMULATOR_HOST;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.asunani.config.Env;
import org.asunani.config.SetupException;
import org.asunani.emulator.VertexEmulator;
import org.asunani.log.Log;
import org.asunani.migration.Migrator;
import org.asunani.staff.base.address.PublicUrl;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.sweep.Sweep;
import org.asunani.student.StudentService;
import org.asunani.student.StudentSettings;
import org.asunani.student.model.ModelSettings;
import org.asunani.student.render.RenderJob;
import org.asunani.testbed.LocalPostgres;
import org.asunani.testbed.Login;
import org.asunani.testbed.Logins;
import org.asunani.testbed.Stack;
import org.jspecify.annotations.Nullable;

/**
 * All of Asunani in one process: database, model emulator, both functions and the jobs.
 *
 * @param parts takes whatever is started, also when a later step fails
 */
public record LocalRun(Options options, Stack parts, Clock clock) {
  /**
   * What to run.
   *
   * @param databaseUrl an existing database to use instead of the embedded one
   * @param realGemini whether Google is called instead of the emulator
   */
  public record Options(
      DataFolder folder,
      String host,
      int port,
      int consolePort,
      @Nullable String databaseUrl,
      boolean realGemini) {}

  /**
   * Where to go, once it runs.
   *
   * @param sampleRendered false where an earlier release added the sample, with no renderings
   */
  public record Addresses(
      String student, String console, boolean emulated, boolean sampleRendered) {}

  public Addresses start(Env given, Duration betweenJobs) throws IOException {
    parts.push(options.folder().claim());
    int port = freePort();
    Env env = withModel(given);
    if (env.optional(ASUNANI_PUBLIC_URL).isEmpty()) {
      env = env.with(ASUNANI_PUBLIC_URL, "http://" + HostAndPort.fromParts(publicHost(), port));
    }
    // Before the slow steps, so that a bad setting is reported at once.
    boolean emulated =
        StudentSettings.from(env.with(ASUNANI_DB_URL, "jdbc:postgresql:")).model().emulated();

    Logins logins = openDatabase();
    Env staff = logins.settings(Login.STAFF, env);
    Env student = logins.settings(Login.STUDENT, env);
    String ownerUrl = requireNonNullElse(options.databaseUrl(), logins.url(Login.OWNER));
    Migrator.migrate(staff.with(ASUNANI_DB_URL, ownerUrl));

    StaffDatabase database = parts.push(StaffDatabase.forCommand(staff, clock));
    // Tells one database from another across runs, though the embedded one's port changes.
    String where = options.databaseUrl() == null ? "embedded" : logins.url(Login.STAFF);
    if (!options.folder().recall("sample").equals(Optional.of(where))) {
      SampleSchool.add(database);
      options.folder().keep("sample-renderings", where);
      options.folder().keep("sample-at", clock.instant().toString());
      options.folder().keep("sample", where);
    }
    // An earlier release kept no time, and its sample stays as it is.
    Optional<Instant> filledAt = options.folder().recall("sample-at").map(Instant::parse);
    if (filledAt.isPresent() && SampleSchool.renew(database, filledAt.get())) {
      options.folder().keep("sample-at", clock.instant().toString());
    }
    String link = PublicUrl.from(env).of(SampleSchool.link(database, options.folder()));
    repeat("sweep_failed", betweenJobs, () -> Sweep.run(database, staff));
    if (hasRealModel(env)) {
      Env render = logins.settings(Login.RENDER, env);
      repeat("render_failed", betweenJobs, () -> render(render));
    }
    Env consoleEnv =
        staff
            .with(ASUNANI_HOST, "127.0.0.1")
            .with(PORT, options.consolePort())
            .with(ASUNANI_POOL_SIZE, "");
    String console = parts.push(new LocalConsole(consoleEnv, clock)).signInLink();
    options.folder().announce(staff, login -> login == Login.OWNER ? ownerUrl : logins.url(login));
    parts.push(
        StudentService.start(student.with(ASUNANI_HOST, options.host()).with(PORT, port), clock));
    boolean rendered = options.folder().recall("sample-renderings").equals(Optional.of(where));
    return new Addresses(link, console, emulated, rendered);
  }

  private int freePort() {
    try (var probe = new ServerSocket(options.port(), 1, InetAddress.getByName(options.host()))) {
      return probe.getLocalPort();
    } catch (IOException | IllegalArgumentException e) {
      throw new SetupException(
          "Cannot listen on port %d of %s: %s. Choose another with --port."
              .formatted(options.port(), options.host(), e.getMessage()));
    }
  }

  private String publicHost() throws IOException {
    InetAddress address = InetAddress.getByName(options.host());
    return address.isLoopbackAddress() || address.isAnyLocalAddress()
        ? "localhost"
        : options.host();
  }

  private Env withModel(Env env) {
    if (options.realGemini()) {
      return env.with(ASUNANI_MODEL_PROVIDER, ModelSettings.Provider.GEMINI)
          .with(VERTEX_EMULATOR_HOST, "");
    }
    boolean needsEmulator =
        env.choice(ASUNANI_MODEL_PROVIDER, ModelSettings.Provider.GEMINI)
                == ModelSettings.Provider.GEMINI
            && env.optional(VERTEX_EMULATOR_HOST).isEmpty();
    return needsEmulator
        ? env.with(VERTEX_EMULATOR_HOST, parts.push(VertexEmulator.start()).address())
        : env;
  }

  private Logins openDatabase() throws IOException {
    DataFolder folder = options.folder();
    String password = folder.recallOrKeep("password", () -> UUID.randomUUID().toString());
    String existing = options.databaseUrl();
    try {
      if (existing == null) {
        String admin = LocalPostgres.start(parts, folder.path(), password);
        var logins = new Logins(admin, "asunani", "local", password);
        logins.create();
        return logins;
      }
      // Logins belong to the whole server, which other runs may share.
      String prefix =
          folder.recallOrKeep(
              "logins", () -> "local_" + UUID.randomUUID().toString().substring(0, 8));
      return Logins.inExisting(existing, prefix, password);
    } catch (SQLException e) {
      throw new SetupException(
          "Cannot set up the database: %s%s"
              .formatted(
                  e.getMessage(),
                  existing == null
                      ? ""
                      : "\nThe user in --db must own the database, and be allowed to create roles."));
    }
  }

  static boolean hasRealModel(Env env) {
    ModelSettings model = ModelSettings.from(env);
    return model.hasModel() && !model.emulated();
  }

  private void render(Env env) {
    for (String problem : RenderJob.run(env, clock).problems()) {
      Log.warning("render_failed").with("cause", problem).write();
    }
  }

  private void repeat(String failure, Duration pause, Runnable job) {
    var timer = Executors.newSingleThreadScheduledExecutor();
    Runnable logged =
        () -> {
          try {
            job.run();
          } catch (RuntimeException e) {
            Log.warning(failure).with("cause", e.getMessage()).write();
          }
        };
    var unused =
        timer.scheduleWithFixedDelay(
            logged, pause.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    parts.push(
        () -> {
          timer.shutdownNow();
          // So that calls in flight are settled before the database stops.
          boolean unusedEnded =
              Uninterruptibles.awaitTerminationUninterruptibly(timer, Duration.ofSeconds(3));
        });
  }
}
