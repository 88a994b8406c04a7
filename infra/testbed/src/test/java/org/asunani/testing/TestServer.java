package org.asunani.testing;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** The one PostgreSQL server of a test run: an existing one, a container, or the embedded one. */
public final class TestServer {
  private static String adminUrl;

  static {
    // Classes run side by side, so one's stray exception must not fail another that is waiting.
    Awaitility.doNotCatchUncaughtExceptionsByDefault();
  }

  private TestServer() {}

  /** Reaches the server as a superuser. */
  public static synchronized String adminUrl() {
    if (adminUrl == null) {
      adminUrl = start();
    }
    return adminUrl;
  }

  private static String start() {
    String existing = System.getenv("ASUNANI_TEST_DB_URL");
    if (existing != null && !existing.isBlank()) {
      return existing;
    }
    String image = System.getProperty("asunani.test.image");
    if (image != null) {
      var container = new PostgreSQLContainer(image);
      container.start();
      return "%s&user=%s&password=%s"
          .formatted(container.getJdbcUrl(), container.getUsername(), container.getPassword());
    }
    try {
      return EmbeddedPostgres.builder()
          .setPGStartupWait(Duration.ofMinutes(1))
          // Nothing here must survive a crash.
          .setServerConfig("wal_level", "minimal")
          .setServerConfig("max_wal_senders", "0")
          .setServerConfig("full_page_writes", "off")
          .start()
          .getJdbcUrl("postgres", "postgres");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
