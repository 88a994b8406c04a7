package org.asunani.db;

import static org.asunani.config.Setting.ASUNANI_CONNECTION_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_DB_URL;

import java.time.Duration;
import java.util.Optional;
import org.asunani.config.Env;
import org.asunani.config.SetupException;

/**
 * How a process uses the database.
 *
 * @param name the connections' {@code application_name}; pools of one name share their seats
 * @param borrowTimeout how long a request waits for a connection
 * @param silence how long the server may take over a statement before the connection is dropped
 * @param idleInTransaction how long the server lets a transaction sit idle before it ends it
 */
public record PoolSettings(
    String name,
    String url,
    int size,
    Duration borrowTimeout,
    Duration silence,
    Duration idleInTransaction,
    Optional<ConnectionBudget> budget) {
  private static final int HIKARI_MIN_TIMEOUT_MS = 250;

  public static PoolSettings from(
      Env env, String name, int size, Duration silence, Duration idleInTransaction) {
    Duration borrowTimeout =
        env.millis(ASUNANI_CONNECTION_TIMEOUT_MS, Duration.ofSeconds(1), HIKARI_MIN_TIMEOUT_MS);
    return new PoolSettings(
        name,
        url(env),
        size,
        borrowTimeout,
        silence,
        idleInTransaction,
        ConnectionBudget.from(env, size));
  }

  public static String url(Env env) {
    String meaning = "a JDBC URL such as jdbc:postgresql://HOST/DATABASE?user=NAME";
    String url = env.required(ASUNANI_DB_URL, meaning);
    if (!url.startsWith("jdbc:postgresql:")) {
      throw new SetupException(ASUNANI_DB_URL + " must be " + meaning + ".");
    }
    return url;
  }

  /** Leaves out the URL, which may hold a password. */
  @Override
  public String toString() {
    return name + " pool of " + size;
  }
}
