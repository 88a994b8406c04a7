package org.asunani.student.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import org.asunani.db.Database;
import org.asunani.db.DatabaseException;
import org.asunani.db.Lease;
import org.asunani.db.PoolSettings;
import org.asunani.db.Tx;
import org.asunani.migration.Migrator;
import org.asunani.school.SchoolId;
import org.asunani.testbed.Login;
import org.asunani.testing.AtOnce;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OneConnectionTest {
  private static final int POOL = 10;
  private static final Duration LONG = Duration.ofSeconds(30);

  @AutoClose static final TestDatabase DB = TestDatabase.migratedBy(Migrator::migrate);

  @AutoClose
  static final Database DATABASE =
      Database.open(PoolSettings.from(DB.env(Login.STUDENT), "test", POOL, LONG, LONG));

  @Test
  void onABarePoolNestedBorrowsStopForGood() throws Exception {
    try (var pool = new HikariDataSource()) {
      pool.setJdbcUrl(DB.logins().url(Login.STUDENT));
      pool.setMaximumPoolSize(POOL);
      pool.setConnectionTimeout(0);
      var allHoldOne = new Phaser(POOL);
      var threads = new ConcurrentLinkedQueue<Thread>();

      var requests =
          AtOnce.start(
              POOL,
              i -> {
                threads.add(Thread.currentThread());
                try (Connection outer = pool.getConnection()) {
                  allHoldOne.arriveAndAwaitAdvance();
                  try (Connection inner = pool.getConnection()) {
                    return outer.isValid(1) && inner.isValid(1);
                  }
                } catch (SQLException e) {
                  return false;
                }
              });

      // Every connection is held by a thread that waits for another: nothing can ever move.
      await().atMost(LONG).until(() -> allHoldOne.getPhase() == 1);
      var state = pool.getHikariPoolMXBean();
      await().atMost(LONG).until(() -> state.getThreadsAwaitingConnection() == POOL);
      assertThat(state.getActiveConnections()).isEqualTo(POOL);
      assertThat(requests).noneMatch(CompletableFuture::isDone);
      threads.forEach(Thread::interrupt);
    }
  }

  @Test
  void underTheSameLoadOurSecondBorrowThrowsAndNamesBothCallSites() {
    var allHoldOne = new Phaser(POOL);
    var requests =
        AtOnce.start(
            POOL,
            i -> {
              try (Lease outer = borrowForTheRequest()) {
                allHoldOne.arriveAndAwaitAdvance();
                return outer.inTransaction(tx -> borrowInFeatureCode());
              }
            });

    for (var request : requests) {
      assertThatThrownBy(request::join)
          .hasCauseInstanceOf(IllegalStateException.class)
          .hasMessageContaining("borrowForTheRequest")
          .hasMessageContaining("borrowInFeatureCode");
    }
    assertThat(DATABASE.borrowedConnections()).isZero();
  }

  private static Lease borrowForTheRequest() {
    return DATABASE.borrow();
  }

  private static Lease borrowInFeatureCode() {
    return DATABASE.borrow();
  }

  @Test
  void transactionsDoNotNestOrOutliveTheirEnd() {
    try (Lease lease = DATABASE.borrow()) {
      assertThatThrownBy(() -> lease.inTransaction(tx -> lease.inTransaction(inner -> 1)))
          .hasMessage("Transactions do not nest");
      Tx leaked = lease.inTransaction(tx -> tx);
      assertThatThrownBy(() -> leaked.call("SELECT 1")).hasMessage("This transaction has ended");
    }
  }

  @Test
  void theSchoolIsForgottenWhenItsTransactionEndsInAnyWay() {
    String school = "SELECT coalesce(current_setting('asunani.school', true), '') AS school";
    try (Lease lease = DATABASE.borrow()) {
      String inside =
          lease.asTenant(new SchoolId("north"), tx -> tx.one(school, r -> r.text("school")));
      String afterCommit = lease.inOneStatement(tx -> tx.one(school, r -> r.text("school")));
      assertThatThrownBy(
              () -> lease.asTenant(new SchoolId("north"), tx -> tx.later("SELECT 1 / 0", r -> 1)))
          .isInstanceOf(DatabaseException.class);
      String afterFailure = lease.inOneStatement(tx -> tx.one(school, r -> r.text("school")));

      assertThat(inside).isEqualTo("north");
      assertThat(afterCommit).isEmpty();
      assertThat(afterFailure).isEmpty();
    }
  }

  @Test
  void queuedStatementsKeepTheirOwnParametersAndRows() {
    try (Lease lease = DATABASE.borrow()) {
      lease.inTransaction(
          tx -> {
            var none = tx.later("SELECT 1 AS n WHERE ?", row -> row.integer("n"), false);
            var series =
                tx.later("SELECT generate_series(?, ?) AS n", row -> row.integer("n"), 2, 4);
            assertThat(series.get()).containsExactly(2, 3, 4);
            assertThat(none.get()).isEmpty();
            return true;
          });
    }
  }
}
