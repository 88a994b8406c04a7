package org.asunani.staff.admin;

import com.google.common.collect.Lists;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.link.LiveLink;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.source.RememberedClasses;
import org.asunani.staff.school.ClassNames;
import org.asunani.staff.school.Classes;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.input.Typed;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.shared.write.Change;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;
import org.jspecify.annotations.Nullable;

/** Renames and retires classes, with all that they have. */
public final class ClassChanges {
  /** Those that were printed ahead too. */
  private static final String UNENDED_LINKS =
      "school_id = ? AND class_name = ? AND " + LiveLink.NOT_ENDED;

  private ClassChanges() {}

  /** A year group that came from a name follows the new name, if that gives one. */
  private static @Nullable String yearGroupAfter(
      Tx tx, SchoolId school, SchoolClass from, String to, ClassNames names) {
    List<String> formerNames =
        tx.one(
            "SELECT former_names FROM school_class WHERE school_id = ? AND name = ?",
            row -> row.texts("former_names"),
            school,
            from.name());
    Optional<String> given =
        Stream.concat(Stream.of(from.name()), Lists.reverse(formerNames).stream())
            .flatMap(name -> names.yearGroupIn(name).stream())
            .findFirst();
    return given.equals(Optional.ofNullable(from.yearGroup()))
        ? names.yearGroupIn(to).orElse(from.yearGroup())
        : from.yearGroup();
  }

  /** All that the class has goes with it. */
  public static Write<SchoolClass> rename(SchoolId school, String typedName, String typedNewName) {
    String to =
        Typed.text(
            "new_name",
            Message.of("school.class"),
            Typed.plain(typedNewName),
            ClassNames.MAX_LENGTH);
    return Write.inSchool(
        Role.ADMIN,
        school,
        "school.class_renamed",
        change -> {
          Tx tx = change.tx();
          SchoolClass from = Classes.require(tx, school, typedName);
          if (to.equals(from.name())) {
            throw Refusal.of(Refusal.Code.DUPLICATE, "school.class_exists", to).about("new_name");
          }
          List<SchoolClass> others =
              Classes.of(tx, school).stream().filter(other -> !other.equals(from)).toList();
          Classes.requireFree(to, others.stream(), "new_name");
          String yearGroup = yearGroupAfter(tx, school, from, to, new ClassNames(others));
          RememberedClasses.rename(tx, school, from.name(), to);
          tx.update(
              "UPDATE school_class SET former_names = array_remove(former_names, ?::text) WHERE school_id = ?",
              from.name(),
              school);
          boolean moved = !Objects.equals(yearGroup, from.yearGroup());
          change.audit(from.name() + " → " + to + (moved ? " (" + yearGroup + ")" : ""));
          // An answer is saved behind the gate, so it finds one name or the other, never the
          // change.
          tx.call("SELECT lock_gate(?)", school);
          tx.update(
              "UPDATE school_class SET name = ?, year_group = ?, former_names = former_names || name WHERE school_id = ? AND name = ?",
              to,
              yearGroup,
              school,
              from.name());
          return new SchoolClass(to, yearGroup);
        });
  }

  /** What retiring a class ends, beside its timetable and closures. */
  public record Holdings(
      SchoolClass of, long links, List<String> notices, List<String> subscriptions) {
    public Message counts() {
      return Message.of("school.holdings", links, notices.size(), subscriptions.size());
    }
  }

  public static Holdings holdings(Tx tx, School school, Instant now, String typedName) {
    SchoolClass found = Classes.require(tx, school.id(), typedName);
    Retirement going = Retirement.ofClass(new NoticeStore(tx, school.id(), now), found.name());
    long links =
        tx.one(
            "SELECT count(*) FROM class_link WHERE NOT preview AND " + UNENDED_LINKS,
            row -> row.number("count"),
            school.id(),
            found.name(),
            now);
    return new Holdings(found, links, going.liveTitles(), going.endingSubscriptions());
  }

  /** {@code shown} is the {@link Fingerprint} of the holdings that a page showed, if one did. */
  public static Write<Holdings> retire(SchoolId school, String typedName, @Nullable String shown) {
    return Write.inSchool(
        Role.ADMIN,
        school,
        "school.class_retired",
        change -> {
          Holdings had = holdings(change.tx(), change.school(), change.now(), typedName);
          if (shown != null) {
            Fingerprint.require(shown, had);
          }
          retire(change, had.of().name());
          change.audit(had.of().name());
          return had;
        });
  }

  /**
   * Ends a class's links, notices, subscriptions, timetable and closures, as a part of a write that
   * holds the school's lock and audits it.
   */
  public static void retire(Change change, String typedName) {
    Tx tx = change.tx();
    Instant now = change.now();
    SchoolId school = change.school().id();
    String name = Classes.require(tx, school, typedName).name();
    tx.update(
        "UPDATE class_link SET revoked_at = ? WHERE " + UNENDED_LINKS, now, school, name, now);
    Retirement.ofClass(new NoticeStore(tx, school, now), name).apply();
    for (String table : List.of("timetable_day", "timetable_change")) {
      tx.update("DELETE FROM " + table + " WHERE school_id = ? AND class_name = ?", school, name);
    }
    tx.update(
        "UPDATE school_class SET retired_at = ? WHERE school_id = ? AND name = ?",
        now,
        school,
        name);
  }
}
