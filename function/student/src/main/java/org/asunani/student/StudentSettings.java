package org.asunani.student;

import static org.asunani.config.Setting.ASUNANI_CONCURRENCY;
import static org.asunani.config.Setting.ASUNANI_COUNTRY;
import static org.asunani.config.Setting.ASUNANI_HOLD_EXPIRY_MS;
import static org.asunani.config.Setting.ASUNANI_MODEL_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.config.Setting.ASUNANI_REQUEST_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_STREAM_CONNECTION;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.asunani.config.Env;
import org.asunani.config.SetupException;
import org.asunani.db.PoolSettings;
import org.asunani.model.ModelSettings;
import org.asunani.money.Exchange;
import org.asunani.student.pool.StreamConnection;
import org.asunani.web.FunctionHost;

/** The student function's settings, checked against each other before anything is opened. */
public record StudentSettings(
    PoolSettings pool,
    StreamConnection mode,
    int concurrency,
    ModelSettings model,
    Exchange exchange,
    String country,
    Duration holdExpiry) {
  private static final int ONE_CLASS = 40;
  private static final int MAX_CONCURRENCY = 1000;
  private static final Duration DATABASE_SILENCE = Duration.ofSeconds(3);

  public static StudentSettings from(Env env) {
    StreamConnection mode = env.choice(ASUNANI_STREAM_CONNECTION, StreamConnection.HELD);
    boolean held = mode == StreamConnection.HELD;
    int usualPool = held ? env.integer(ASUNANI_CONCURRENCY, ONE_CLASS, 1, MAX_CONCURRENCY) : 10;
    int poolSize = env.integer(ASUNANI_POOL_SIZE, usualPool, 1, MAX_CONCURRENCY);
    int concurrency = env.integer(ASUNANI_CONCURRENCY, held ? poolSize : 500, 1, MAX_CONCURRENCY);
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
        concurrency,
        model,
        Exchange.from(env),
        country(env),
        holdExpiry);
  }

  private static String country(Env env) {
    String country = env.optional(ASUNANI_COUNTRY).orElse("JP").toUpperCase(Locale.ROOT);
    if (!List.of(Locale.getISOCountries()).contains(country)) {
      throw env.invalid(ASUNANI_COUNTRY, "a two-letter ISO 3166 code such as JP");
    }
    return country;
  }

  /** How long a request waits in a line that keeps moving. A line that fails lets it go at once. */
  Duration linePatience() {
    return pool.borrowTimeout().plusSeconds(15);
  }

  /** How many connections each kind of work that costs no quota may use. */
  int freeShare() {
    return Math.max(1, pool.size() / 5);
  }
}
