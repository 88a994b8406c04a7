package org.asunani.staff.sweep;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.asunani.db.DatabaseException;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.StaffDatabase;
import org.jspecify.annotations.Nullable;

/** One sweep's transactions. A stuck one must not keep the others, or other schools, waiting. */
final class Transactions {
  private final StaffDatabase database;
  private int failures;

  Transactions(StaffDatabase database) {
    this.database = database;
  }

  Instant now() {
    return database.now();
  }

  /** Empty if it failed, or if the school has been closed since the sweep began. */
  @CanIgnoreReturnValue
  <T> Optional<T> inSchool(SchoolId school, Function<Tx, T> work) {
    return evenIfClosed(
            school,
            tx -> School.staysOpen(tx, school) ? Optional.of(work.apply(tx)) : Optional.<T>empty())
        .flatMap(done -> done);
  }

  <T> Optional<T> evenIfClosed(SchoolId school, Function<Tx, T> work) {
    return attempt(school.value(), () -> database.maintain(school, work));
  }

  @CanIgnoreReturnValue
  <T> Optional<T> forBoard(Function<Tx, T> work) {
    return attempt("", () -> database.maintain(work));
  }

  /** In a school, or with none for the board. */
  @CanIgnoreReturnValue
  <T> Optional<T> at(@Nullable SchoolId school, Function<Tx, T> work) {
    return school == null ? forBoard(work) : inSchool(school, work);
  }

  /**
   * The same, one sweep at a time: two that changed the same rows in different orders would
   * deadlock.
   */
  @CanIgnoreReturnValue
  <T> Optional<T> exclusively(@Nullable SchoolId school, Function<Tx, T> work) {
    String lock = "SELECT pg_advisory_xact_lock(hashtextextended('sweep ' || coalesce(?, ''), 0))";
    return at(
        school,
        tx -> {
          tx.call(lock, school);
          return work.apply(tx);
        });
  }

  void failed(Log line, Exception cause) {
    failures++;
    line.with("cause", Throwables.getRootCause(cause).getMessage()).write();
  }

  int failures() {
    return failures;
  }

  @CanIgnoreReturnValue
  private <T> Optional<T> attempt(String school, Supplier<T> transaction) {
    try {
      return Optional.of(transaction.get());
    } catch (DatabaseException e) {
      failed(Log.error("sweep_step_failed").with("school", school), e);
      // Not a lock but the connection: every other step would wait as long, and fail too.
      if (e.sqlState().isEmpty() || e.sqlState().startsWith("08")) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
