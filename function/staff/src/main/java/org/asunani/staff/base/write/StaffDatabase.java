package org.asunani.staff.base.write;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.db.ConnectionBudget;
import org.asunani.db.Database;
import org.asunani.db.DatabaseException;
import org.asunani.db.Lease;
import org.asunani.db.PoolSettings;
import org.asunani.db.StartChecks;
import org.asunani.db.Tx;
import org.asunani.money.Exchange;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.jspecify.annotations.Nullable;

/**
 * How console pages, commands and the sweep reach the database. Each call borrows one connection
 * for one transaction and returns it; the code that it runs is handed only that transaction.
 */
public final class StaffDatabase implements AutoCloseable {
  private static final int CONSOLE_POOL_SIZE = 4;
  private static final Duration BORROW_TIMEOUT = Duration.ofSeconds(5);
  private static final Duration CONSOLE_SILENCE = Duration.ofSeconds(30);
  private static final Duration COMMAND_SILENCE = Duration.ofMinutes(2);
  private static final Duration IDLE_IN_TRANSACTION = Duration.ofSeconds(30);
  private static final String LOCK_NOT_AVAILABLE = "55P03";

  private final Database database;
  private final Exchange exchange;
  private final Clock clock;

  private StaffDatabase(PoolSettings pool, Exchange exchange, Clock clock, Consumer<Tx> checks) {
    this.database = Database.openChecked(pool, checks);
    this.exchange = exchange;
    this.clock = clock;
  }

  public static StaffDatabase forConsole(Env env, Clock clock) {
    Exchange exchange = Exchange.from(env);
    int size = env.integer(Setting.ASUNANI_POOL_SIZE, CONSOLE_POOL_SIZE, 1, 1000);
    return new StaffDatabase(
        pool(env, "asunani-staff", size, CONSOLE_SILENCE, ConnectionBudget.from(env, size)),
        exchange,
        clock,
        tx -> StartChecks.forFunction(tx, StartChecks.STAFF_ROLE, exchange));
  }

  /** One connection, whatever {@code ASUNANI_POOL_SIZE} says. */
  public static StaffDatabase forCommand(Env env, Clock clock) {
    Exchange exchange = Exchange.from(env);
    return new StaffDatabase(
        pool(env, "asunani-command", 1, COMMAND_SILENCE, Optional.empty()),
        exchange,
        clock,
        tx -> StartChecks.forCommand(tx, StartChecks.STAFF_ROLE, exchange));
  }

  private static PoolSettings pool(
      Env env, String name, int size, Duration silence, Optional<ConnectionBudget> budget) {
    // Staff would rather wait a little for the small pool than be refused.
    Duration borrow = env.millis(Setting.ASUNANI_CONNECTION_TIMEOUT_MS, BORROW_TIMEOUT, 250);
    return new PoolSettings(
        name, PoolSettings.url(env), size, borrow, silence, IDLE_IN_TRANSACTION, budget);
  }

  public Exchange exchange() {
    return exchange;
  }

  public Instant now() {
    return clock.instant();
  }

  /**
   * Every write by staff goes through here. What does not change under it (the role and the plan)
   * is read first. What does (the rate here; status, uniqueness and counts in the work) is checked
   * inside the transaction, which also writes the audit event.
   *
   * <p>Locks are taken in one order: the form's receipt, the school's staying open, the person's
   * rate, the directory, the limits, the schools' rows by their IDs, the school's gate.
   */
  @CanIgnoreReturnValue
  public <T> T write(Actor actor, Write<T> write) {
    return write(actor, write, null);
  }

  /** The same, unless the receipt is {@link Receipt.Taken}. */
  public <T> T write(Actor actor, Write<T> write, @Nullable Receipt receipt) {
    SchoolId id = write.school();
    if (!actor.may(write.role(), id)) {
      throw Refusal.of(Refusal.Code.FORBIDDEN, "write.forbidden");
    }
    try (Lease lease = database.borrow()) {
      School school = id == null ? null : lease.inOneStatement(tx -> School.require(tx, id));
      return lease.inTransaction(
          tx -> {
            if (receipt != null) {
              receipt.claim(tx, now());
            }
            return gated(tx, actor, write, school);
          });
    } catch (DatabaseException e) {
      if (e.sqlState().equals(LOCK_NOT_AVAILABLE)) {
        throw Refusal.of(Refusal.Code.BUSY, "write.busy");
      }
      throw e;
    }
  }

  private <T> T gated(Tx tx, Actor actor, Write<T> write, @Nullable School school) {
    if (school != null && !School.staysOpen(tx, school.id())) {
      throw School.closed(school.id());
    }
    if (actor.rateLimited()) {
      WriteRate.count(tx, actor, now());
    }
    if (school != null) {
      tx.enterSchool(school.id());
      if (write.queued()) {
        School.lock(tx, school.id());
      }
    }
    var change = new Change(tx, actor, write, school, now());
    T result = write.work().apply(change);
    if (!change.isAudited()) {
      throw new IllegalStateException(write.action() + " wrote no audit event");
    }
    return result;
  }

  /** Reads one school's rows, in one snapshot. */
  public <T> T read(SchoolId school, Function<Tx, T> query) {
    return snapshot(
        tx -> {
          tx.enterSchool(school);
          return query.apply(tx);
        });
  }

  /**
   * Reads the directories, prices and every school's figures, in one snapshot; never their text.
   */
  public <T> T readAcrossSchools(Function<Tx, T> query) {
    return snapshot(
        tx -> {
          tx.call("SELECT set_config('asunani.across_schools', 'on', true)");
          return query.apply(tx);
        });
  }

  /** For the sweep's upkeep, which is nobody's decision and so is not audited. */
  @CanIgnoreReturnValue
  public <T> T maintain(SchoolId school, Function<Tx, T> work) {
    try (Lease lease = database.borrow()) {
      return lease.asTenant(school, work);
    }
  }

  /** The same, for what concerns no one school. */
  @CanIgnoreReturnValue
  public <T> T maintain(Function<Tx, T> work) {
    try (Lease lease = database.borrow()) {
      return lease.inTransaction(work);
    }
  }

  private <T> T snapshot(Function<Tx, T> query) {
    try (Lease lease = database.borrow()) {
      return lease.inTransaction(
          tx -> {
            tx.update("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
            return query.apply(tx);
          });
    }
  }

  @Override
  public void close() {
    database.close();
  }
}
