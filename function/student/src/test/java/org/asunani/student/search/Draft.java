package org.asunani.student.search;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.notice.Timetable;
import org.asunani.notice.Visibility;
import org.asunani.school.SchoolClass;

/** Builds a notice for a test, in a school in Tokyo where class 1-A is reading. */
public final class Draft {
  public static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");
  public static final Visibility.Reader READER =
      new Visibility.Reader(new SchoolClass("1-A", "1"), LocalDate.parse("2026-04-01"));
  public static final SchoolCalendar JAPAN = SchoolCalendar.national("JP");

  /** A Tuesday evening. */
  public static final Instant NOW = at("2027-01-19T20:00");

  private final String key;
  private final String title;
  private final String body;
  private String className;
  private String yearGroup;
  private LocalDate firstDay;
  private LocalDate lastDay;
  private LocalDate due;
  private Instant shownFrom;
  private LocalDate shownUntil;
  private boolean pinned;
  private String corrects;
  private boolean overtaken;

  private Draft(String key, String title, String body) {
    this.key = key;
    this.title = title;
    this.body = body;
  }

  public static Draft notice(String key, String title, String body) {
    return new Draft(key, title, body);
  }

  public static Instant at(String localTime) {
    return LocalDateTime.parse(localTime).atZone(TOKYO).toInstant();
  }

  public static TextIndex school(List<Draft> drafts) {
    return TextIndex.of(drafts.stream().map(Draft::build).toList(), Map.of(), TOKYO);
  }

  public static ClassNotices view(List<Draft> drafts) {
    return school(drafts).seenBy(READER, JAPAN, Timetable.EMPTY, NOW);
  }

  public static ClassNotices view(Draft... drafts) {
    return view(Arrays.asList(drafts));
  }

  public static List<String> keys(List<Notice> notices) {
    return notices.stream().map(Notice::key).toList();
  }

  public Draft forClass(String name) {
    className = name;
    return this;
  }

  public Draft forYear(String name) {
    yearGroup = name;
    return this;
  }

  public Draft on(String day) {
    return during(day, day);
  }

  public Draft during(String first, String last) {
    firstDay = LocalDate.parse(first);
    lastDay = LocalDate.parse(last);
    return this;
  }

  public Draft due(String day) {
    due = LocalDate.parse(day);
    return this;
  }

  public Draft shownFrom(String localTime) {
    shownFrom = at(localTime);
    return this;
  }

  public Draft shownUntil(String day) {
    shownUntil = LocalDate.parse(day);
    return this;
  }

  public Draft pinned() {
    pinned = true;
    return this;
  }

  public Draft correcting(String original) {
    corrects = original;
    return this;
  }

  public Draft overtakenBy(String leader) {
    overtaken = true;
    return correcting(leader);
  }

  public Notice build() {
    return new Notice(
        key,
        new NoticeContent(
            title,
            body,
            className,
            yearGroup,
            firstDay,
            lastDay,
            due,
            shownUntil,
            className == null && yearGroup == null ? null : READER.schoolYear()),
        shownFrom,
        pinned,
        corrects,
        overtaken);
  }
}
