package org.asunani.staff.school.roster;

import static org.asunani.staff.school.roster.RosterColumn.COUNTRY;
import static org.asunani.staff.school.roster.RosterColumn.LANGUAGES;
import static org.asunani.staff.school.roster.RosterColumn.NAME;
import static org.asunani.staff.school.roster.RosterColumn.PLAN;
import static org.asunani.staff.school.roster.RosterColumn.RETENTION_DAYS;
import static org.asunani.staff.school.roster.RosterColumn.USES_MODEL;
import static org.asunani.staff.school.roster.RosterColumn.YEAR_END;
import static org.asunani.staff.school.roster.RosterColumn.ZONE;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.asunani.school.Country;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.tenant.Languages;
import org.asunani.staff.base.tenant.Plan;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.files.table.BadLines;
import org.asunani.staff.school.YearEnd;
import org.asunani.staff.school.setup.Schools;

/** One school's lines, and the settings that they give. Any line may give one, or all of them. */
final class ListedSchool {
  final List<CheckedLine> entries = new ArrayList<>();

  private final Map<RosterColumn, String> values = new EnumMap<>(RosterColumn.class);
  private final Map<RosterColumn, RosterLine> statedOn = new EnumMap<>(RosterColumn.class);

  /** A school's settings, each spelled as {@link #normalized} spells it. */
  static Map<RosterColumn, String> settingsOf(School school) {
    return Map.of(
        NAME, school.name(),
        ZONE, school.zone().getId(),
        COUNTRY, school.country(),
        PLAN, school.plan().toString(),
        YEAR_END, YearEnd.format(school.yearEnd()),
        USES_MODEL, Boolean.toString(school.usesModel()),
        RETENTION_DAYS, Integer.toString(school.retentionDays()),
        LANGUAGES, Languages.format(school.languages()));
  }

  void add(CheckedLine entry, BadLines bad) {
    entries.add(entry);
    RosterLine line = entry.line();
    for (RosterColumn column : line.cells().keySet()) {
      RosterLine first = statedOn.get(column);
      if (column.isSetting() && (first == null || !first.get(column).equals(line.get(column)))) {
        bad.check(line, () -> add(line, column, normalized(column, line.get(column))));
      }
    }
  }

  private void add(RosterLine line, RosterColumn column, String value) {
    RosterLine first = statedOn.computeIfAbsent(column, any -> line);
    String stated = values.computeIfAbsent(column, any -> value);
    if (!FileText.fold(stated).equals(FileText.fold(value))) {
      throw Refusal.invalid(
          "file", "roster.disagrees", column.label(), value, first.place(), stated);
    }
  }

  private static String normalized(RosterColumn column, String typed) {
    return switch (column) {
      case ZONE -> School.parseZone(typed).getId();
      case COUNTRY ->
          Country.parse(Typed.plain(typed))
              .orElseThrow(() -> Refusal.invalid("file", "school.bad_country"));
      case PLAN -> plan(typed).toString();
      case YEAR_END -> YearEnd.format(YearEnd.parse(typed));
      case USES_MODEL -> trueOrFalse(FileText.plain(typed));
      case RETENTION_DAYS -> Integer.toString(School.parseRetentionDays(typed));
      case LANGUAGES -> Languages.format(Languages.parse(typed));
      default -> School.parseName(typed);
    };
  }

  private static Plan plan(String typed) {
    return Typed.choice("file", PLAN.label(), Typed.plain(typed), Plan.class);
  }

  private static String trueOrFalse(String plain) {
    if (!Set.of("true", "false").contains(plain)) {
      throw Refusal.invalid("file", "write.not_a_choice", USES_MODEL.label(), "[true, false]");
    }
    return plain;
  }

  /** A new school. Its zone and country are the usual ones, unless its lines give others. */
  School newSchool(SchoolId id, ZoneId usualZone, String usualCountry) {
    String name = values.get(NAME);
    if (name == null) {
      throw Refusal.invalid("file", "roster.needs_name", id);
    }
    String country = values.getOrDefault(COUNTRY, usualCountry);
    if (!country.equals(usualCountry) && !values.containsKey(ZONE)) {
      throw Refusal.invalid("file", "roster.needs_zone", id, country);
    }
    String zone = values.getOrDefault(ZONE, usualZone.getId());
    return edit().appliedTo(School.of(id.value(), name, zone, country, Plan.STANDARD));
  }

  /** The settings that differ from the stored ones. */
  Map<RosterColumn, String> changesTo(School stored, BadLines bad) {
    Map<RosterColumn, String> before = settingsOf(stored);
    Map<RosterColumn, String> changes = new EnumMap<>(values);
    changes.entrySet().removeIf(setting -> setting.getValue().equals(before.get(setting.getKey())));
    RosterLine zoned = statedOn.get(ZONE);
    if (zoned != null && changes.containsKey(ZONE)) {
      bad.add(zoned, "roster.zone_is_fixed", stored.id(), stored.zone());
    }
    return changes;
  }

  Schools.Edit edit() {
    String plan = values.get(PLAN);
    String usesModel = values.get(USES_MODEL);
    String days = values.get(RETENTION_DAYS);
    String yearEnd = values.get(YEAR_END);
    String languages = values.get(LANGUAGES);
    return new Schools.Edit(
        values.get(NAME),
        values.get(COUNTRY),
        plan == null ? null : plan(plan),
        usesModel == null ? null : Boolean.valueOf(usesModel),
        days == null ? null : Integer.valueOf(days),
        yearEnd == null ? null : YearEnd.parse(yearEnd),
        languages == null ? null : Languages.parse(languages));
  }
}
