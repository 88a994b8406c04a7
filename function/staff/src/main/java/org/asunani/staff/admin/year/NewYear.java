package org.asunani.staff.admin.year;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.asunani.db.Tx;
import org.asunani.link.LiveLink;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.school.SchoolYear;
import org.asunani.staff.admin.Retirement;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.school.Classes;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.shared.write.Change;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;

/**
 * What starting a school's new year would do. Previewing only reads, and {@link #start} does it.
 */
public final class NewYear {
  private final Due due;
  private final Retirement retirement;
  private final List<Message> ending;
  private final List<String> classesWithoutLink;

  private NewYear(Tx tx, Due due, Instant now) {
    this.due = due;
    School school = due.school();
    LocalDate firstDay = due.year().firstDay();
    retirement = Retirement.before(new NoticeStore(tx, school.id(), now), firstDay);
    ending =
        List.of(
            Message.of("year.links", oldLinks(now).count(tx)),
            Message.of("year.notices", retirement.liveNotices().size()),
            Message.of("year.subscriptions", retirement.endingSubscriptions().size()),
            Message.of("year.weeks", weeks().count(tx, "DISTINCT class_name")),
            Message.of("year.changes", changes().count(tx)),
            Message.of("year.closures", retirement.endingClosures().size()),
            Message.of("year.names", names().count(tx)),
            Message.of("year.questions", openQuestions(now).count(tx)));
    List<String> linked =
        tx.list(
            """
            SELECT class_name FROM class_link WHERE school_id = ? AND school_year = ?
              AND NOT preview AND %s
            """
                .formatted(LiveLink.NOT_ENDED),
            row -> row.text("class_name"),
            school.id(),
            firstDay,
            now);
    classesWithoutLink =
        Classes.of(tx, school.id()).stream()
            .map(SchoolClass::name)
            .filter(name -> !linked.contains(name))
            .toList();
  }

  /** Refuses if the year that is due has been started. */
  public static NewYear preview(Tx tx, SchoolId school, Instant now) {
    Due due = Due.of(tx, school, now);
    if (due.isStarted()) {
      throw Refusal.of(Refusal.Code.CONFLICT, "year.already_started", Message.year(due.year()));
    }
    return new NewYear(tx, due, now);
  }

  /** {@code agree} sees it behind the school's lock, and refuses one that is not wanted. */
  public static Write<NewYear> start(SchoolId school, Consumer<NewYear> agree) {
    return Write.inSchool(
        Role.ADMIN,
        school,
        "year.started",
        change -> {
          NewYear newYear = preview(change.tx(), school, change.now());
          agree.accept(newYear);
          newYear.apply(change);
          return newYear;
        });
  }

  public Due due() {
    return due;
  }

  public SchoolYear year() {
    return due.year();
  }

  public boolean isEarly(Instant now) {
    return due.isEarly(now);
  }

  /** How many of each kind end. They hold no text, so they may go into the audit trail. */
  public List<Message> ending() {
    return ending;
  }

  /**
   * What each kind's count stands for, by its key. An admin reads no masked name and no question.
   */
  Map<String, List<String>> endingByName(Tx tx, Instant now) {
    return Map.of(
        "year.links", oldLinks(now).list(tx, "concat_ws(' ', class_name, label)"),
        "year.notices", retirement.liveTitles(),
        "year.weeks", weeks().list(tx, "class_name"),
        "year.changes", changes().list(tx, "class_name || ' ' || day"),
        "year.closures", retirement.endingClosures());
  }

  public List<Retirement.Subscription> subscriptions() {
    return retirement.subscriptions();
  }

  /** Their students cannot open the page until a teacher prints a sheet. */
  public List<String> classesWithoutLink() {
    return classesWithoutLink;
  }

  public Staying review(Tx tx, Instant now) {
    return Staying.without(tx, due.school(), now, retirement.liveNotices());
  }

  /** Of what staff can change. Students' questions must not keep a preview from being confirmed. */
  public String fingerprint() {
    return Fingerprint.of(
        List.of(
            year(),
            retirement.liveNotices(),
            retirement.endingSubscriptions(),
            ending.subList(0, ending.size() - 1)));
  }

  private void apply(Change change) {
    Tx tx = change.tx();
    Instant now = change.now();
    SchoolId school = due.school().id();
    LocalDate firstDay = year().firstDay();
    retirement.apply();
    for (Rows rows : List.of(weeks(), changes(), names())) {
      rows.delete(tx);
    }
    tx.update(
        """
        UPDATE class_link SET revoked_at = ?
        WHERE school_id = ? AND %s AND (preview OR school_year IS DISTINCT FROM ?)
        """
            .formatted(LiveLink.NOT_ENDED),
        now,
        school,
        now,
        firstDay);
    tx.update(
        "UPDATE class_link SET starts_at = NULL WHERE school_id = ? AND school_year = ? AND starts_at > ?",
        school,
        firstDay,
        now);
    tx.update("UPDATE school SET started_year = ? WHERE school_id = ?", firstDay, school);
    change.audit(
        Message.year(year())
            + ": "
            + ending.stream().map(Message::toString).collect(joining("; ")));

    // Last, since questions wait here. An answer that is saved before this is taken off the list
    // here, and one that is saved after it finds its link ended.
    tx.call("SELECT lock_gate(?)", school);
    openQuestions(now).set(tx, "handled = true");
  }

  private Rows oldLinks(Instant now) {
    return rows(
        "class_link",
        "NOT preview AND " + LiveLink.NOT_ENDED + " AND school_year IS DISTINCT FROM ?",
        now,
        year().firstDay());
  }

  private Rows weeks() {
    return rows("timetable_day", "school_year < ?", year().firstDay());
  }

  private Rows changes() {
    return rows("timetable_change", "school_year < ?", year().firstDay());
  }

  private Rows names() {
    return writtenBefore("masked_name");
  }

  private Rows writtenBefore(String table) {
    return rows(table, "(written_at >= ?) IS NOT TRUE", year().startsAt(due.school().zone()));
  }

  /** Older ones are on no list, and the sweep may be deleting them. */
  private Rows openQuestions(Instant now) {
    School school = due.school();
    return rows(
        "message",
        "(unanswered OR marked_wrong) AND NOT handled AND asked_at > ? AND asked_at < ?",
        school.keptSince(now),
        year().startsAt(school.zone()));
  }

  private Rows rows(String table, String condition, Object... parameters) {
    return new Rows(
        table,
        " WHERE school_id = ? AND " + condition,
        Lists.asList(due.school().id(), parameters));
  }

  /** Some of a table's rows, so that the preview counts the very ones that the write changes. */
  private record Rows(String table, String where, List<Object> parameters) {
    long count(Tx tx) {
      return count(tx, "*");
    }

    long count(Tx tx, String what) {
      return tx.one(
          "SELECT count(" + what + ") FROM " + table + where,
          row -> row.number("count"),
          parameters.toArray());
    }

    List<String> list(Tx tx, String what) {
      return tx.list(
          "SELECT DISTINCT " + what + " AS name FROM " + table + where + " ORDER BY 1",
          row -> row.text("name"),
          parameters.toArray());
    }

    void delete(Tx tx) {
      tx.update("DELETE FROM " + table + where, parameters.toArray());
    }

    void set(Tx tx, String assignment) {
      tx.update("UPDATE " + table + " SET " + assignment + where, parameters.toArray());
    }
  }
}
