package org.asunani.student.help;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.hash.HashCode;
import java.time.Instant;
import java.util.List;
import org.asunani.help.HelpCategory;

/**
 * Calls for help that are not in the database yet. Anyone can send one with an invented code, so a
 * full list refuses newcomers and drops nobody, and part of it is kept for links known to be real.
 */
final class UnrecordedCalls {
  private static final int MOST = 60_000;
  private static final int MOST_WITH_UNKNOWN_CODES = 50_000;
  private static final int MOST_OF_ONE_KIND_FOR_A_CODE = 50;

  record Call(HelpCategory category, Instant at) {}

  private final ListMultimap<HashCode, Call> byCode =
      MultimapBuilder.linkedHashKeys().arrayListValues(1).build();

  /** False if it was left out, and no call like it is waiting. */
  synchronized boolean add(HashCode code, Call call, boolean knownLink) {
    long alike = byCode.get(code).stream().filter(c -> c.category() == call.category()).count();
    boolean fits =
        byCode.size() < (knownLink ? MOST : MOST_WITH_UNKNOWN_CODES)
            && alike < MOST_OF_ONE_KIND_FOR_A_CODE;
    return (fits && byCode.put(code, call)) || alike > 0;
  }

  /** Oldest first. */
  synchronized List<HashCode> codes() {
    return List.copyOf(byCode.keySet());
  }

  synchronized List<Call> of(HashCode code) {
    return List.copyOf(byCode.get(code));
  }

  /** Forgets the code's oldest calls. Any that came since they were read stay. */
  synchronized void forget(HashCode code, int calls) {
    byCode.get(code).subList(0, calls).clear();
  }

  synchronized boolean isEmpty() {
    return byCode.isEmpty();
  }
}
