package org.asunani.staff.school.setup;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.function.Supplier;
import org.asunani.db.Tx;

/** For work on the entries and classes of many schools at once. */
public final class Directory {
  private Directory() {}

  /**
   * Keeps others from adding schools until the transaction ends. It comes before the lock of any
   * school's row, and neither questions nor pauses wait for it.
   */
  public static void lock(Tx tx) {
    tx.call("SELECT pg_advisory_xact_lock(hashtextextended('directory', 0))");
  }

  /** While the work runs, row-level security opens every school's entry and classes. */
  @CanIgnoreReturnValue
  public static <T> T open(Tx tx, Supplier<T> work) {
    tx.enqueue("SELECT set_config('asunani.setting_up', 'on', true)");
    T result = work.get();
    tx.enqueue("SELECT set_config('asunani.setting_up', '', true)");
    return result;
  }
}
