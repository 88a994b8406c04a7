package org.asunani.student;

import static org.asunani.config.Setting.ASUNANI_CONCURRENCY;
import static org.asunani.config.Setting.ASUNANI_COUNTRY;
import static org.asunani.config.Setting.ASUNANI_HOLD_EXPIRY_MS;
import static org.asunani.config.Setting.ASUNANI_MAX_INSTANCES;
import static org.asunani.config.Setting.ASUNANI_MODEL_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.config.Setting.ASUNANI_REQUEST_SLOTS;
import static org.asunani.config.Setting.ASUNANI_REQUEST_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_SHARED_ANSWERS;
import static org.asunani.config.Setting.ASUNANI_STREAM_CONNECTION;
import static org.asunani.config.Setting.K_REVISION;

import java.time.Duration;
import org.asunani.config.Env;
import org.asunani.config.SetupException;
import org.asunani.db.PoolSettings;
import org.asunani.host.FunctionHost;
import org.asunani.money.Exchange;
import org.asunani.school.Country;
import org.asunani.student.model.ModelSettings;
import org.asunani.student.pool.InstanceCapacity;
import org.asunani.student.pool.StreamConnection;
import org.asunani.student.sharing.Sharing;

/** The student function's settings, checked against each other before anything is opened. */
public record StudentSettings(
    PoolSettings pool,
    StreamConnection mode,
    InstanceCapacity capacity,
    Sharing.Mode sharing,
    ModelSettings model,
    Exchange exchange,
    String country,
    Duration holdExpiry,
    String revision) {
  private static final int ONE_CLASS = 40;
  private static final int MAX_CONCURRENCY = 1000;
  private static final Duration DATABASE_SILENCE = Duration.ofSeconds(3);

  public static StudentSettings from(Env env) {
    StreamConnection mode = env.choice(ASUNANI_STREAM_CONNECTION, StreamConnection.HELD);
    boolean held = mode == StreamConnection.HELD;
    int usualConcurrency =
        held ? env.integer(ASUNANI_POOL_SIZE, ONE_CLASS, 1, MAX_CONCURRENCY) : 500;
    int concurrency = env.integer(ASUNANI_CONCURRENCY, usualConcurrency, 1, MAX_CONCURRENCY);
    int poolSize =
        env.integer(ASUNANI_POOL_SIZE, held ? heldPool(env, concurrency) : 10, 1, MAX_CONCURRENCY);
    int slots = env.integer(ASUNANI_REQUEST_SLOTS, MAX_CONCURRENCY, 2, MAX_CONCURRENCY);
    if (held && poolSize < concurrency) {
      throw new SetupException(
          "In held mode each answer keeps a connection, so %s (%d) must be at least %s (%d). Or set %s=released."
              .formatted(
                  ASUNANI_POOL_SIZE,
                  poolSize,
                  ASUNANI_CONCURRENCY,
                  concurrency,
                  ASUNANI_STREAM_CONNECTION));
    }

    ModelSettings model = ModelSettings.from(env);
    // The transaction sits idle for the call, and for the two stalls that a client can cause.
    Duration idle = model.deadline().plus(FunctionHost.CLIENT_STALL.multipliedBy(2)).plusSeconds(1);
    Duration holdExpiry = env.millis(ASUNANI_HOLD_EXPIRY_MS, Duration.ofMinutes(2), 1);
    Duration request = env.millis(ASUNANI_REQUEST_TIMEOUT_MS, idle.plusSeconds(1), 1);
    if (idle.compareTo(request) >= 0 || request.compareTo(holdExpiry) >= 0) {
      throw new SetupException(
          "Time limits must nest: %s (%d) < the transaction's idle timeout (%d) < %s (%d) < %s (%d)."
              .formatted(
                  ASUNANI_MODEL_TIMEOUT_MS,
                  model.deadline().toMillis(),
                  idle.toMillis(),
                  ASUNANI_REQUEST_TIMEOUT_MS,
                  request.toMillis(),
                  ASUNANI_HOLD_EXPIRY_MS,
                  holdExpiry.toMillis()));
    }

    return new StudentSettings(
        PoolSettings.from(env, "asunani-student", poolSize, DATABASE_SILENCE, idle),
        mode,
        InstanceCapacity.of(mode, concurrency, poolSize, slots),
        env.choice(ASUNANI_SHARED_ANSWERS, Sharing.Mode.ON),
        model,
        Exchange.from(env),
        country(env),
        holdExpiry,
        env.optional(K_REVISION).orElse(""));
  }

  /** The kept connections come on top, unless the operator's budget has counted on the pool. */
  private static int heldPool(Env env, int concurrency) {
    return env.optional(ASUNANI_MAX_INSTANCES).isPresent()
        ? concurrency
        : Math.min(MAX_CONCURRENCY, concurrency + InstanceCapacity.MOST_KEPT_CONNECTIONS);
  }

  private static String country(Env env) {
    return Country.parse(env.optional(ASUNANI_COUNTRY).orElse(Country.DEFAULT))
        .orElseThrow(() -> env.invalid(ASUNANI_COUNTRY, "a two-letter ISO 3166 code such as JP"));
  }

  /** How long a call for help waits for the database: less than any other request does. */
  Duration helpTimeout() {
    return pool.borrowTimeout().dividedBy(2);
  }
}
