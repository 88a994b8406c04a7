package org.asunani.faults;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/** A durable PostgreSQL of the run's own, which comes back on the same port with the same data. */
final class Postgres implements AutoCloseable {
  private final Path data;
  private final Path log;
  private final int maxConnections;
  private final int port;
  private EmbeddedPostgres server;

  Postgres(Path data, Path log, int maxConnections) throws IOException {
    this.data = data;
    this.log = log;
    this.maxConnections = maxConnections;
    start(0);
    this.port = server.getPort();
  }

  private void start(int port) throws IOException {
    server =
        EmbeddedPostgres.builder()
            .setDataDirectory(data)
            .setCleanDataDirectory(false)
            .setPort(port)
            .setPGStartupWait(Rig.PATIENCE)
            .setLocaleConfig("locale", "C")
            .setServerConfig("fsync", "on")
            .setServerConfig("synchronous_commit", "on")
            .setServerConfig("max_connections", Integer.toString(maxConnections))
            .setServerConfig("unix_socket_directories", "")
            .setOutputRedirector(Redirect.appendTo(log.toFile()))
            .setErrorRedirector(Redirect.appendTo(log.toFile()))
            .start();
  }

  int port() {
    return port;
  }

  /** Reaches the server as a superuser, directly or through a proxy's port. */
  static String adminUrl(int port) {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=postgres";
  }

  /**
   * With {@code crash} there is no checkpoint: what was not written to the log is lost, and the
   * server recovers as it starts.
   */
  synchronized void restart(boolean crash) throws IOException, InterruptedException {
    Path pidFile = data.resolve("postmaster.pid");
    long pid = Long.parseLong(Files.readAllLines(pidFile).get(0));
    new ProcessBuilder("sh", "-c", "kill -%s %d".formatted(crash ? "QUIT" : "INT", pid))
        .start()
        .waitFor();
    Rig.await("PostgreSQL to stop", () -> !Files.exists(pidFile));
    server.close();
    start(port);
  }

  @Override
  public synchronized void close() throws IOException {
    server.close();
  }
}
