package org.asunani.student.search;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When a notice was last saved, and when it was withdrawn, if it was. */
public record NoticePast(Instant savedAt, @Nullable Instant withdrawnAt) {
  /** Of a notice that was never stored. */
  static final NoticePast NONE = new NoticePast(Instant.MIN, null);

  boolean isWithdrawn() {
    return withdrawnAt != null;
  }

  boolean withdrawnBefore(@Nullable Instant moment) {
    return withdrawnAt != null && moment != null && withdrawnAt.isBefore(moment);
  }
}
