package org.asunani.staff.money.spend;

import java.util.List;
import org.asunani.config.SetupException;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.StaffDatabase;

/**
 * Whether one school's counters equal its ledger and open holds.
 *
 * @param faults one line for each counter that does not
 */
public record LedgerCheck(SchoolId school, long ledgerRows, List<String> faults) {
  private static final String MISMATCHES =
      """
      WITH entry AS (
        SELECT day, link_id, kind, sum(charged_micros) AS spent,
               coalesce(sum(charged_micros) FILTER (WHERE outcome = 'estimated'), 0) AS estimated,
               0 AS held, count(*) FILTER (WHERE outcome <> 'released') AS questions,
               count(*) FILTER (WHERE NOT coalesce(slot_returned, outcome = 'released')) AS slots
        FROM ledger WHERE school_id = ? GROUP BY day, link_id, kind
        UNION ALL
        SELECT day, link_id, kind, 0, 0, hold_micros, 1, 1 FROM hold WHERE school_id = ?),
      figure (counter, period, counted, recorded) AS (
        SELECT counter, period, 0, amount FROM entry, LATERAL (VALUES
          ('month_spend.spent_micros', month_of(day)::text, spent),
          ('month_spend.estimated_micros', month_of(day)::text, estimated),
          ('month_spend.held_micros', month_of(day)::text, held),
          ('month_spend.questions', month_of(day)::text, questions * (kind = 'answer')::int),
          ('month_spend.rendering_micros', month_of(day)::text, spent * (kind = 'rendering')::int),
          ('month_spend.rendering_held_micros', month_of(day)::text, held * (kind = 'rendering')::int),
          ('day_spend.spent_micros', day::text, spent),
          ('day_spend.rendering_micros', day::text, spent * (kind = 'rendering')::int),
          ('day_spend.questions', day::text, slots * (kind = 'answer')::int),
          ('link_day.questions', day || ' ' || link_id, slots * (kind = 'answer')::int)) AS v (counter, period, amount)
        UNION ALL
        SELECT counter, month::text, amount, 0 FROM month_spend, LATERAL (VALUES
          ('month_spend.spent_micros', spent_micros), ('month_spend.estimated_micros', estimated_micros),
          ('month_spend.held_micros', held_micros), ('month_spend.questions', questions),
          ('month_spend.rendering_micros', rendering_micros),
          ('month_spend.rendering_held_micros', rendering_held_micros))
          AS v (counter, amount) WHERE school_id = ?
        UNION ALL
        SELECT counter, day::text, amount, 0 FROM day_spend, LATERAL (VALUES
          ('day_spend.spent_micros', spent_micros), ('day_spend.questions', questions),
          ('day_spend.rendering_micros', rendering_micros))
          AS v (counter, amount) WHERE school_id = ?
        UNION ALL
        SELECT 'link_day.questions', day || ' ' || link_id, questions, 0 FROM link_day WHERE school_id = ?)
      SELECT format('%s of %s is %s, but the ledger and holds give %s',
                    counter, period, sum(counted), sum(recorded)) AS fault
      FROM figure GROUP BY period, counter HAVING sum(counted) <> sum(recorded) ORDER BY period, counter
      """;

  /** Checks every school, each in one snapshot, so it can run while questions flow. */
  public static List<LedgerCheck> ofAll(StaffDatabase database) {
    return database.readAcrossSchools(LedgerCheck::directory).stream()
        .map(school -> database.read(school.id(), tx -> of(tx, school.id())))
        .toList();
  }

  private static List<School> directory(Tx tx) {
    List<School> schools = School.allEvenClosed(tx);
    // The currency is set along with the first school.
    if (schools.isEmpty()
        && tx.one("SELECT currency IS NOT NULL AS used FROM deployment", row -> row.bool("used"))) {
      throw new SetupException("Schools have been added, but this database user can see none.");
    }
    return schools;
  }

  private static LedgerCheck of(Tx tx, SchoolId school) {
    List<String> faults =
        tx.list(MISMATCHES, row -> row.text("fault"), school, school, school, school, school);
    // Hidden rows would all agree. Every school has a month's counters from the day it is added.
    if (count(tx, "month_spend", school) == 0) {
      faults.add("none of its counters can be seen, so nothing was compared");
    }
    return new LedgerCheck(school, count(tx, "ledger", school), faults);
  }

  private static long count(Tx tx, String table, SchoolId school) {
    return tx.one(
        "SELECT count(*) FROM " + table + " WHERE school_id = ?",
        row -> row.number("count"),
        school);
  }
}
