package org.asunani.student.dates;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** The pieces of dates in any order. */
final class DateLikeText {
  private static final String PIECES =
      "0|1|2|12|13|29|31|99|2027|9999|0000|/|-|~|.| |,|年|月|日|十|三|令和|(水)|来週|来月|月末|週末|金曜|毎週|あした|から|の|feb|march|th|next|dia|days";

  private DateLikeText() {}

  static Arbitrary<String> any() {
    return Arbitraries.of(PIECES.split("\\|"))
        .list()
        .ofMaxSize(25)
        .map(all -> String.join("", all));
  }
}
