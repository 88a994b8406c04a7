package org.asunani.staff.link;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.asunani.db.Tx;
import org.asunani.link.LiveLink;
import org.asunani.school.SchoolId;
import org.asunani.school.SchoolYear;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.mail.News;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.Words;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.link.Links.Link;

/**
 * Something to do before students meet a dead link, or last year's notices.
 *
 * @param day the last on which the links work, or the first of the year that was not started
 */
public record Reminder(Kind kind, SchoolId school, LocalDate day, List<String> classes) {
  private static final int DAYS_AHEAD = 30;

  /** Later than this, starting the year would end more of the new year than of the old. */
  private static final int DAYS_INTO_THE_YEAR = 60;

  public enum Kind {
    /** Classes have a link for this year and none for the next. */
    YEAR_ENDING,
    /** A class's last link ends before the year does. */
    LINK_ENDING,
    /** A school that had links last year has not had "Start the new year". */
    YEAR_NOT_STARTED
  }

  static boolean yearIsEnding(School school, Instant now) {
    return isSoon(school.yearInForce(now).lastDay(), school, now);
  }

  private static boolean isSoon(LocalDate day, School school, Instant now) {
    return !day.isAfter(school.today(now).plusDays(DAYS_AHEAD));
  }

  private static boolean yearAwaitsItsStart(School school, Instant now) {
    LocalDate first = school.yearAt(now).firstDay();
    LocalDate started = school.startedYear();
    return (started == null || started.isBefore(first))
        && school.today(now).isBefore(first.plusDays(DAYS_INTO_THE_YEAR));
  }

  /** Whether the date alone allows a reminder about the year. */
  public static boolean isNearNewYear(School school, Instant now) {
    return yearIsEnding(school, now) || yearAwaitsItsStart(school, now);
  }

  /** Queues its reads of the school that {@code tx} is in, so that many share a round trip. */
  public static Supplier<List<Reminder>> later(Tx tx, School school, Instant now) {
    SchoolYear year = school.yearInForce(now);
    Supplier<List<Link>> links = Links.where(LiveLink.NOT_ENDED, tx, school.id(), now);
    Supplier<List<Boolean>> usedLastYear =
        tx.later(
            """
            SELECT FROM class_link WHERE school_id = ? AND NOT preview
              AND coalesce(school_year < ?, created_at < ?) LIMIT 1
            """,
            row -> true,
            school.id(),
            year.firstDay(),
            year.startsAt(school.zone()));
    return () -> {
      List<Reminder> due = new ArrayList<>();
      if (yearAwaitsItsStart(school, now) && !usedLastYear.get().isEmpty()) {
        due.add(new Reminder(Kind.YEAR_NOT_STARTED, school.id(), year.firstDay(), List.of()));
      }
      due.addAll(aboutLinks(school, links.get(), now));
      return due;
    };
  }

  private static List<Reminder> aboutLinks(School school, List<Link> links, Instant now) {
    SchoolYear year = school.yearInForce(now);
    Map<String, Link> lastOfEachClass =
        links.stream()
            .filter(link -> !link.isAfter(year) && !isMeantToBeBrief(link, school.zone()))
            .collect(
                Collectors.toMap(
                    Link::className,
                    link -> link,
                    BinaryOperator.maxBy(Comparator.comparing(Link::expiresAt)),
                    TreeMap::new));
    Map<LocalDate, List<String>> endingEarly = new TreeMap<>();
    for (Link link : lastOfEachClass.values()) {
      LocalDate last = link.lastDay(school.zone());
      if (last.isBefore(year.lastDay()) && isSoon(last, school, now)) {
        endingEarly.computeIfAbsent(last, day -> new ArrayList<>()).add(link.className());
      }
    }
    List<Reminder> due = new ArrayList<>();
    endingEarly.forEach(
        (day, classes) -> due.add(new Reminder(Kind.LINK_ENDING, school.id(), day, classes)));

    links.stream()
        .filter(link -> link.isAfter(year))
        .forEach(link -> lastOfEachClass.remove(link.className()));
    if (yearIsEnding(school, now) && !lastOfEachClass.isEmpty()) {
      List<String> classes = List.copyOf(lastOfEachClass.keySet());
      due.add(new Reminder(Kind.YEAR_ENDING, school.id(), year.lastDay(), classes));
    }
    return due;
  }

  /**
   * Such as one for a week's trip. Whoever made it knows when it ends. A year's link ends at
   * midnight.
   */
  private static boolean isMeantToBeBrief(Link link, ZoneId zone) {
    Duration life = Duration.between(link.createdAt(), link.expiresAt());
    return life.toDays() <= DAYS_AHEAD
        && !LocalTime.ofInstant(link.expiresAt(), zone).equals(LocalTime.MIDNIGHT);
  }

  /** Only admins can start the year. */
  public boolean concerns(Role role) {
    return role == Role.ADMIN || (role == Role.TEACHER && kind != Kind.YEAR_NOT_STARTED);
  }

  /** Where someone with that role can act on it. */
  public String page(Role role) {
    if (kind == Kind.YEAR_NOT_STARTED) {
      return ConsolePaths.newYear(school);
    }
    return ConsolePaths.sheets(school, role == Role.ADMIN);
  }

  public Message message(Words words) {
    return Message.naming("sheet.reminder", kind, words.day(day), String.join(", ", classes));
  }

  /** Its key leaves the classes out, so that printing some sheets brings no second mail. */
  public News news(Role role) {
    return News.once(
        kind + "/" + day,
        Message.naming("sheet.subject", kind).key(),
        page(role),
        words -> List.of(words.of(message(words))));
  }
}
