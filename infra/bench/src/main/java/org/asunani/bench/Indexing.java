package org.asunani.bench;

import com.google.common.math.Quantiles;
import java.sql.SQLException;
import java.util.stream.IntStream;

/** What one new notice costs a school's next search, beside indexing the school. */
record Indexing(Board board, Report report) {
  /** Afterwards the instance has every school in memory, if they fit. */
  void firstSearchesAndOneChange(Instance instance, String measure) throws SQLException {
    int schools = board.codes().size();
    double[] first = IntStream.range(0, schools).mapToDouble(instance::search).toArray();
    board.sql(
        """
        INSERT INTO notice (school_id, key, title, body, updated_at)
        SELECT school_id, 'new', '数学 小テスト', '範囲は教科書のp.40からです。', now() FROM school
        """);
    double[] next = IntStream.range(0, schools).mapToDouble(instance::search).toArray();
    report.ratioAtMost(
        measure + ": a search after one new notice, and a school's first",
        Quantiles.median().compute(next),
        Quantiles.median().compute(first),
        "ms",
        0.1);
  }
}
