package org.asunani.local;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.day.SchoolCalendar;
import org.asunani.db.Tx;
import org.asunani.link.LinkCode;
import org.asunani.link.LiveLink;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolId;
import org.asunani.school.SchoolYear;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.calendar.closure.Closures;
import org.asunani.staff.calendar.timetable.DayChange;
import org.asunani.staff.calendar.timetable.DaySave;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.link.Links;
import org.asunani.staff.notice.Attachments;
import org.asunani.staff.notice.Attachments.Answer;
import org.asunani.staff.notice.Notices;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.setup.Schools;

/** An invented junior high to try Asunani on, with two weeks from the day it is added. */
public final class SampleSchool {
  public static final SchoolId ID = new SchoolId("sample");
  public static final List<String> CLASSES = List.of("1-A", "1-B", "2-A");

  private static final School SCHOOL = School.of(ID.value(), "みほん中学校");

  private SampleSchool() {}

  /** Adds whatever of it is missing, so a run that was cut short can be repeated. */
  public static void add(StaffDatabase database) {
    if (database.readAcrossSchools(School::all).stream().noneMatch(it -> it.id().equals(ID))) {
      database.write(Actor.command(), Schools.add(SCHOOL, database.exchange()));
    }
    CLASSES.forEach(className -> write(database, Classes.add(ID, className)));
    Instant now = database.now();
    if (database.read(ID, tx -> Closures.of(tx, ID)).isEmpty()) {
      SampleContent.breaks(SCHOOL.today(now))
          .forEach(days -> write(database, Closures.add(ID, days)));
    }
    // Otherwise, in March, the days after the break would be for classes that no link shows yet.
    SchoolYear year = SCHOOL.yearOf(content(database, now).schoolDay(SampleContent.SCHOOL_DAYS));
    if (!year.equals(SCHOOL.yearAt(now))) {
      database.maintain(
          ID,
          tx -> {
            School.setStartedYear(tx, ID, year.firstDay());
            return 1;
          });
    }
    addWeeks(database);
    addDays(database, "");
  }

  /** Adds two more weeks once those from {@code filledAt} are over. Returns whether it did. */
  static boolean renew(StaffDatabase database, Instant filledAt) {
    SampleContent old = content(database, filledAt);
    LocalDate today = SCHOOL.today(database.now());
    if (today.isAfter(old.year().lastDay())) {
      addWeeks(database);
    } else if (!today.isAfter(old.schoolDay(SampleContent.SCHOOL_DAYS))) {
      return false;
    }
    SampleContent.breaks(today).stream()
        .filter(days -> !SampleContent.breaks(old.today()).contains(days))
        .forEach(days -> write(database, Closures.add(ID, days)));
    addDays(database, "-" + today);
    return true;
  }

  private static SampleContent content(StaffDatabase database, Instant at) {
    LocalDate day = SCHOOL.today(at);
    return database.read(
        ID,
        tx ->
            new SampleContent(
                SchoolCalendar.read(tx, ID, day), day, School.require(tx, ID).yearInForce(at)));
  }

  /** A class that has a week keeps it. */
  private static void addWeeks(StaffDatabase database) {
    for (String name : CLASSES) {
      Write<?> set = Timetables.setWeek(ID, name, SampleContent.week(name));
      write(database, set.ifStill(Fingerprint.of(Map.of()), it -> Timetables.of(it).week(name)));
    }
  }

  private static void addDays(StaffDatabase database, String keySuffix) {
    SampleContent content = content(database, database.now());
    database.maintain(ID, tx -> plan(tx, content, database.now()));
    for (var each : content.notices(keySuffix)) {
      if (keySuffix.isEmpty() || each.notice().content().day() != null) {
        var original = new Attachments(each.files(), List.of(), Answer.KEEP, Answer.KEEP);
        write(database, original.with(Notices.publish(ID, each.notice())));
      }
    }
    var renderings = SampleRenderings.of(content);
    database.maintain(ID, tx -> SampleRenderings.store(tx, renderings));
  }

  /** A day that someone has planned, or whose usual lessons they have changed, is left alone. */
  private static int plan(Tx tx, SampleContent content, Instant now) {
    var stored = new Timetables(tx, ID, now);
    List<DayChange> changes = new ArrayList<>();
    for (String name : CLASSES) {
      for (var day : content.plan(name).entrySet()) {
        Day before = stored.plan(name, day.getKey());
        if (before.equals(SampleContent.week(name).get(day.getKey().getDayOfWeek()))) {
          changes.add(
              new DayChange(
                  name,
                  day.getKey(),
                  before,
                  day.getValue(),
                  stored.closedDay(name, day.getKey())));
        }
      }
    }
    stored.store(tx, changes, name -> DaySave.Plan.NONE);
    return changes.size();
  }

  /** Gives way to what people have done: it may be there already, or its class may be gone. */
  private static void write(StaffDatabase database, Write<?> write) {
    try {
      database.write(Actor.command(), write);
    } catch (Refusal refusal) {
      if (refusal.code() == Refusal.Code.BUSY) {
        throw refusal;
      }
    }
  }

  /** The same link on every run, for as long as it lives. */
  static LinkCode link(StaffDatabase database, DataFolder folder) {
    Optional<LinkCode> kept = folder.recall("link").flatMap(LinkCode::parse);
    if (kept.isPresent() && database.read(ID, tx -> isLive(tx, kept.get(), database.now()))) {
      return kept.get();
    }
    // For a number of days, so that it does not end with the year under a run that was left on.
    LinkCode code = database.write(Actor.command(), Links.create(ID, "1-A", Links.MAX_DAYS)).code();
    folder.keep("link", code.printed());
    return code;
  }

  private static boolean isLive(Tx tx, LinkCode code, Instant now) {
    String live = "SELECT FROM class_link WHERE code_hash = ? AND " + LiveLink.SQL;
    return tx.find(live, row -> true, code.hash().toString(), now).isPresent();
  }
}
