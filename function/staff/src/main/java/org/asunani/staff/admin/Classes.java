package org.asunani.staff.admin;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.db.DatabaseException;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.input.Typed;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;
import org.jspecify.annotations.Nullable;

/** A school's classes. Letter case and width do not matter in their names. */
public final class Classes {
  private static final int MAX_LENGTH = 50;
  private static final Pattern LEADING_NUMBER = Pattern.compile("0?(\\d{1,2})(?!\\d)");

  private Classes() {}

  /** In the order of a class list: 2-A comes before 10-A. */
  public static List<SchoolClass> of(Tx tx, SchoolId school) {
    return tx.list(
        """
        SELECT * FROM school_class WHERE school_id = ?
        ORDER BY length(year_group), year_group, length(name), name
        """,
        Classes::read,
        school);
  }

  public static SchoolClass require(Tx tx, SchoolId school, String typedName) {
    return tx.find(
            "SELECT * FROM school_class WHERE school_id = ? AND lower(name) = lower(?)",
            Classes::read,
            school,
            Typed.plain(typedName))
        .orElseThrow(() -> Refusal.of(Refusal.Code.NOT_FOUND, "school.unknown_class", typedName));
  }

  /** Its year group is the number that its name begins with, if any. */
  public static Write<SchoolClass> add(SchoolId school, String typedName) {
    return add(school, typedName, "");
  }

  /** A blank year group stands for the number that the name begins with. */
  public static Write<SchoolClass> add(SchoolId school, String typedName, String typedYearGroup) {
    String name =
        Typed.text("class", Message.of("school.class"), Typed.plain(typedName), MAX_LENGTH);
    Matcher number = LEADING_NUMBER.matcher(name);
    String yearGroup =
        typedYearGroup.isBlank() && number.lookingAt()
            ? number.group(1)
            : yearGroup(typedYearGroup);
    return Write.inSchool(
        Role.ADMIN,
        school,
        "school.class_added",
        change -> {
          String insert = "INSERT INTO school_class VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
          if (change.tx().update(insert, school, name, yearGroup) == 0) {
            throw Refusal.of(Refusal.Code.DUPLICATE, "school.class_exists", name).about("class");
          }
          change.audit(name);
          return new SchoolClass(name, yearGroup);
        });
  }

  /** A blank year group puts the class in none. */
  public static Write<SchoolClass> move(SchoolId school, String typedName, String typedYearGroup) {
    String yearGroup = yearGroup(typedYearGroup);
    return Write.inSchool(
        Role.ADMIN,
        school,
        "school.class_moved",
        change -> {
          String name = require(change.tx(), school, typedName).name();
          String update = "UPDATE school_class SET year_group = ? WHERE school_id = ? AND name = ?";
          change.tx().update(update, yearGroup, school, name);
          change.audit(name + " → " + Objects.requireNonNullElse(yearGroup, "-"));
          return new SchoolClass(name, yearGroup);
        });
  }

  /** For a class added by mistake. One that has had a link, notice or timetable stays. */
  public static Write<SchoolClass> remove(SchoolId school, String typedName) {
    return Write.inSchool(
        Role.ADMIN,
        school,
        "school.class_removed",
        change -> {
          SchoolClass removed = require(change.tx(), school, typedName);
          try {
            String delete = "DELETE FROM school_class WHERE school_id = ? AND name = ?";
            change.tx().update(delete, school, removed.name());
          } catch (DatabaseException e) {
            throw e.isForeignKeyViolation()
                ? Refusal.of(Refusal.Code.CONFLICT, "school.class_in_use", removed.name())
                : e;
          }
          change.audit(removed.name());
          return removed;
        });
  }

  private static @Nullable String yearGroup(String typed) {
    return typed.isBlank()
        ? null
        : Typed.text("year_group", Message.of("school.year_group"), Typed.plain(typed), MAX_LENGTH);
  }

  private static SchoolClass read(Row row) {
    return new SchoolClass(row.text("name"), row.textOrNull("year_group"));
  }
}
