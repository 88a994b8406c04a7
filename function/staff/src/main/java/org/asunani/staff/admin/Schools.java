package org.asunani.staff.admin;

import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import org.asunani.db.DatabaseException;
import org.asunani.db.StartChecks;
import org.asunani.db.Tx;
import org.asunani.money.Exchange;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.Plan;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;
import org.jspecify.annotations.Nullable;

/** Adds schools to the directory, and edits them. */
public final class Schools {
  private static final String INVALID_PARAMETER = "22023";

  private Schools() {}

  /** New values for a school's settings. Null leaves one as it is. */
  public record Edit(
      @Nullable String name,
      @Nullable String country,
      @Nullable Plan plan,
      @Nullable Boolean usesModel,
      @Nullable Integer retentionDays) {}

  /** Adds a school with the default limits. The first one fixes the deployment's currency. */
  public static Write<School> add(School school, Exchange exchange) {
    return Write.forBoard(
        Role.ADMIN,
        "school.added",
        change -> {
          Tx tx = change.tx();
          checkServerKnows(tx, school.zone());
          tx.update(
              "UPDATE deployment SET currency = ? WHERE currency IS NULL",
              exchange.currency().getCurrencyCode());
          StartChecks.currencyIsUnchanged(tx, exchange);
          tx.enterSchool(school.id());
          int added =
              tx.update(
                  """
                  INSERT INTO school (school_id, name, zone, country, plan, uses_model, retention_days, created_at)
                  VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
                  """,
                  school.id(),
                  school.name(),
                  school.zone().getId(),
                  school.country(),
                  school.plan(),
                  school.usesModel(),
                  school.retentionDays(),
                  change.now());
          if (added == 0) {
            throw Refusal.of(Refusal.Code.DUPLICATE, "school.exists", school.id()).about("id");
          }
          Money limit = exchange.defaultMonthlyLimit();
          tx.update(
              "INSERT INTO school_gate (school_id, monthly_micros) VALUES (?, ?)",
              school.id(),
              limit);
          tx.update(
              "INSERT INTO month_spend (school_id, month, monthly_micros) VALUES (?, ?, ?)",
              school.id(),
              school.month(change.now()).atDay(1),
              limit);
          change.auditEach(Map.of(school.id(), describe(school)));
          return school;
        });
  }

  /** The zone cannot be edited: days and months that have been counted are named by it. */
  public static Write<School> edit(SchoolId id, Edit edit) {
    return Write.inSchool(
        Role.ADMIN,
        id,
        "school.edited",
        change -> {
          School old = School.require(change.tx(), id);
          var edited =
              new School(
                  id,
                  Objects.requireNonNullElse(edit.name(), old.name()),
                  old.zone(),
                  Objects.requireNonNullElse(edit.country(), old.country()),
                  Objects.requireNonNullElse(edit.plan(), old.plan()),
                  Objects.requireNonNullElse(edit.usesModel(), old.usesModel()),
                  Objects.requireNonNullElse(edit.retentionDays(), old.retentionDays()));
          change
              .tx()
              .update(
                  """
                  UPDATE school SET name = ?, country = ?, plan = ?, uses_model = ?, retention_days = ?
                  WHERE school_id = ?
                  """,
                  edited.name(),
                  edited.country(),
                  edited.plan(),
                  edited.usesModel(),
                  edited.retentionDays(),
                  id);
          change.audit(describe(old) + " → " + describe(edited));
          return edited;
        });
  }

  private static void checkServerKnows(Tx tx, ZoneId zone) {
    try {
      tx.call("SELECT timestamptz 'epoch' AT TIME ZONE ?", zone.getId());
    } catch (DatabaseException e) {
      throw e.sqlState().equals(INVALID_PARAMETER) ? Refusal.invalid("zone", "school.bad_zone") : e;
    }
  }

  private static String describe(School school) {
    return "%s (%s, %s, model %s, %d days)"
        .formatted(
            school.name(),
            school.country(),
            school.plan(),
            school.usesModel() ? "on" : "off",
            school.retentionDays());
  }
}
