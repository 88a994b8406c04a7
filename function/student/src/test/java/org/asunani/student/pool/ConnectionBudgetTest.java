package org.asunani.student.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.asunani.config.Setting.ASUNANI_CONNECTION_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_MAX_INSTANCES;
import static org.asunani.config.Setting.ASUNANI_PEER_CONNECTIONS;
import static org.asunani.config.Setting.ASUNANI_RESERVED_CONNECTIONS;
import static org.asunani.config.Setting.ASUNANI_SURGE;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.asunani.config.Env;
import org.asunani.config.SetupException;
import org.asunani.db.Database;
import org.asunani.db.DatabaseException;
import org.asunani.db.Lease;
import org.asunani.db.PoolSettings;
import org.asunani.migration.Migrator;
import org.asunani.testbed.Login;
import org.asunani.testing.AtOnce;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConnectionBudgetTest {
  private static final Duration LONG = Duration.ofSeconds(30);

  /** Hikari needs more than a second to take so many over. */
  private static final int LARGE_POOL = 40;

  final TestDatabase db = TestDatabase.migratedBy(Migrator::migrate);
  final List<Database> instances = new CopyOnWriteArrayList<>();
  final Env oneInstance =
      db.env(Login.STUDENT).with(ASUNANI_MAX_INSTANCES, 1).with(ASUNANI_PEER_CONNECTIONS, 4);

  @AfterEach
  void stop() {
    instances.forEach(Database::close);
    db.close();
  }

  @Test
  void aBudgetMayUseTheServersLastConnectionButNotOneMore() {
    long allowed = db.number("SHOW max_connections");
    long spare = allowed - ((3 + 4) * 2 + 2);

    assertThatThrownBy(() -> start(oneInstance.with(ASUNANI_RESERVED_CONNECTIONS, spare + 1), 3))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(
            "(1 instances x pool 3 + 4 for the other function) x surge 2 + 2 for jobs",
            "= %d, and max_connections is %d".formatted(allowed + 1, allowed));
    awaitConnections(0);
    start(oneInstance.with(ASUNANI_RESERVED_CONNECTIONS, spare), 3);
    awaitConnections(3);
  }

  @Test
  void halfABudgetIsRefused() {
    assertThatThrownBy(() -> start(db.env(Login.STUDENT).with(ASUNANI_SURGE, 2), 1))
        .hasMessageStartingWith("ASUNANI_MAX_INSTANCES is not set");
  }

  @Test
  void instancesBeyondTheSurgeFailClosedAndEveryoneElseCanStillConnect() {
    start(oneInstance, 3);
    Database second = start(oneInstance, 3);

    assertThatThrownBy(() -> start(oneInstance, 3))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("all 6 connections that the budget gives student are taken");
    awaitConnections(6);
    Migrator.migrate(db.env(Login.OWNER));
    Database.open(PoolSettings.from(oneInstance, "staff", 4, LONG, LONG)).close();

    second.close();
    awaitConnections(3);
    start(oneInstance, 3);
    awaitConnections(6);
  }

  @Test
  void aStampedeLeavesOnlyFullPoolsWithinTheShare() {
    start(oneInstance, 3);
    Stream.generate(
            () ->
                CompletableFuture.runAsync(() -> start(oneInstance, 3), r -> new Thread(r).start())
                    .exceptionally(
                        refusal -> {
                          assertThat(refusal).hasMessageContaining("are taken");
                          return null;
                        }))
        .limit(8)
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(instances).hasSizeBetween(1, 2);
    awaitConnections(instances.size() * 3);
  }

  @Test
  void aRevisionWithASmallerShareStartsBesideTheRunningOne() {
    start(oneInstance, 4);
    start(oneInstance, 2);
    awaitConnections(6);
  }

  @Test
  void aStartHoldsAllItsSeatsAtOnceAndLendsThoseSameConnections() {
    Env noSurge = oneInstance.with(ASUNANI_SURGE, 1);
    Database instance = start(noSurge, LARGE_POOL);
    List<String> seated = db.sql(connections());

    assertThatThrownBy(() -> start(noSurge, LARGE_POOL)).hasMessageContaining("are taken");
    assertThat(borrowAll(instance)).containsExactlyInAnyOrderElementsOf(seated);
    awaitConnections(LARGE_POOL);
  }

  @Test
  void aPoolThatClosesAsItStartsKeepsNoSeat() {
    start(oneInstance, LARGE_POOL).close();
    awaitConnections(0);
  }

  @Test
  void aConnectionThatEndedBeforeThePoolTookItOverIsNotLent() {
    // So many new logins, one after another, may take longer than a refill is waited for.
    Env patient = oneInstance.with(ASUNANI_CONNECTION_TIMEOUT_MS, LONG.toMillis());
    Database instance = start(patient, LARGE_POOL);
    db.sql("SELECT pg_terminate_backend(pid) FROM (" + connections() + ") student");
    // Of those that it has already, the pool tests only what has been idle for half a second.
    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(600));

    assertThat(borrowAll(instance)).doesNotHaveDuplicates();
    awaitConnections(LARGE_POOL);
  }

  @Test
  void aReplacedConnectionTakesASeatAgain() {
    Database instance = start(oneInstance, 1);
    db.sql("SELECT pg_terminate_backend(pid) FROM (" + connections() + ") student");
    awaitConnections(0);

    await()
        .atMost(LONG)
        .ignoreException(DatabaseException.class)
        .untilAsserted(
            () -> {
              try (Lease lease = instance.borrow()) {
                lease.inOneStatement(tx -> tx.update("RESET work_mem"));
              }
            });
    awaitConnections(1);
  }

  @Test
  void theServerFreesTheSeatOfASessionThatSaysNothingForTenMinutes() {
    try (Lease vanished = start(oneInstance, 1).borrow()) {
      String limit =
          vanished.inOneStatement(
              tx -> tx.one("SHOW idle_session_timeout", row -> row.text("idle_session_timeout")));
      assertThat(limit).isEqualTo("10min");

      vanished.inOneStatement(tx -> tx.update("SET idle_session_timeout = '200ms'"));
      awaitConnections(0);
    }
  }

  private Database start(Env env, int pool) {
    Database instance = Database.open(PoolSettings.from(env, "student", pool, LONG, LONG));
    instances.add(instance);
    return instance;
  }

  /** Holds the whole pool at once, and gives each connection's process ID. */
  private static List<String> borrowAll(Database instance) {
    var borrowed = new CountDownLatch(LARGE_POOL);
    return AtOnce.results(
        LARGE_POOL,
        i -> {
          try (Lease lease = instance.borrow()) {
            borrowed.countDown();
            assertThat(Uninterruptibles.awaitUninterruptibly(borrowed, LONG.multipliedBy(2)))
                .isTrue();
            return lease.inOneStatement(
                tx -> tx.one("SELECT pg_backend_pid()::text AS pid", row -> row.text("pid")));
          } catch (DatabaseException e) {
            // The others must not wait for this one, or their timeout would hide the cause.
            borrowed.countDown();
            throw e;
          }
        });
  }

  private static String connections() {
    return "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'student'";
  }

  /** Each with exactly one seat. */
  private void awaitConnections(int count) {
    String seats = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND pid IN (%s)";
    await()
        .atMost(LONG)
        .untilAsserted(
            () -> {
              assertThat(db.sql(connections())).hasSize(count);
              assertThat(db.sql(seats.formatted(connections()))).hasSize(count);
            });
  }
}
