package org.asunani.staff.school;

import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.asunani.db.DatabaseException;
import org.asunani.db.Row;
import org.asunani.db.StartChecks;
import org.asunani.db.Tx;
import org.asunani.money.Exchange;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.asunani.staff.write.Refusal;
import org.asunani.staff.write.Role;
import org.asunani.staff.write.Write;
import org.jspecify.annotations.Nullable;

/** The school directory, and changes to it. */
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

  public static List<School> all(Tx tx) {
    return tx.list("SELECT * FROM school ORDER BY school_id", Schools::read);
  }

  public static School require(Tx tx, SchoolId id) {
    return tx.find("SELECT * FROM school WHERE school_id = ?", Schools::read, id)
        .orElseThrow(() -> Refusal.of(Refusal.Code.NOT_FOUND, "school.unknown", id));
  }

  /** The zone of most schools, in which times that concern the whole board are shown. */
  public static ZoneId commonZone(Tx tx) {
    return tx.one(
        "SELECT coalesce(mode() WITHIN GROUP (ORDER BY zone), ?) AS zone FROM school",
        row -> ZoneId.of(row.text("zone")),
        School.DEFAULT_ZONE);
  }

  public static School read(Row row) {
    return new School(
        new SchoolId(row.text("school_id")),
        row.text("name"),
        ZoneId.of(row.text("zone")),
        row.text("country"),
        Plan.valueOf(row.text("plan").toUpperCase(Locale.ROOT)),
        row.bool("uses_model"),
        row.integer("retention_days"));
  }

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
          School old = require(change.tx(), id);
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
