package org.asunani.staff.notice;

import com.google.common.base.Strings;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.Words;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.Visit;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/** Between a notice and the fields of its form. */
public record NoticeForm(Form form, ZoneId zone) {
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("'20'uu-MM-dd'T'HH:mm");

  /** Refuses with everything that is wrong, so one round mends the form. */
  public Notice read(String key) {
    Refusal.checkAll(
        List.of(
            this::title,
            this::body,
            this::firstDay,
            this::lastDay,
            this::due,
            this::from,
            this::until));
    LocalDate first = firstDay() != null ? firstDay() : lastDay();
    LocalDate last = lastDay() != null ? lastDay() : firstDay();
    Instant from = from();
    LocalDate until = until();
    if (first != null && first.isAfter(last)) {
      throw Refusal.invalid("last", "notice.ends_before_start");
    }
    if (from != null && until != null && until.isBefore(LocalDate.ofInstant(from, zone))) {
      throw Refusal.invalid("until", "notice.never_shown");
    }
    Audience audience = Audience.parse(form.text("audience"));
    NoticeContent words =
        NoticeContent.of(title(), body())
            .on(first, last)
            .dueOn(due())
            .until(until)
            .withAudience(
                audience.className(), audience.yearGroup(), form.optionalDay("school_year"));
    if (words.endsBeforeDue()) {
      throw Refusal.invalid("until", "notice.ends_before_due", words.title());
    }
    String corrects = Strings.emptyToNull(form.text("corrects"));
    return new Notice(key, words, from, form.checked("pinned"), corrects, /* overtaken= */ false);
  }

  private String title() {
    return form.requiredText("title", "notice.title", Notice.MAX_TITLE_CHARS);
  }

  private String body() {
    return form.optionalText("body", "notice.body", Notice.MAX_BODY_CHARS);
  }

  private @Nullable LocalDate firstDay() {
    return form.optionalDay("first");
  }

  private @Nullable LocalDate lastDay() {
    return form.optionalDay("last");
  }

  private @Nullable LocalDate due() {
    return form.optionalDay("due");
  }

  private @Nullable LocalDate until() {
    return form.optionalDay("until");
  }

  private @Nullable Instant from() {
    String typed = form.text("from");
    try {
      return typed.isBlank() ? null : LocalDateTime.parse(typed, MINUTE).atZone(zone).toInstant();
    } catch (DateTimeParseException e) {
      throw Refusal.invalid("from", "notice.bad_time");
    }
  }

  /** The value of the field "from". */
  public static String from(Notice notice, ZoneId zone) {
    Instant from = notice.shownFrom();
    return from == null ? "" : MINUTE.format(from.atZone(zone));
  }

  /** The options of the field "school_year". What has a year keeps it until another is chosen. */
  public static Map<String, String> years(Visit v, @Nullable LocalDate chosen) {
    Map<String, String> options = new TreeMap<>();
    if (chosen == null) {
      options.put("", v.t("notice.year_of_its_day"));
    }
    School school = v.school();
    Stream.of(school.yearInForce(v.now()).firstDay(), school.nextYear(v.now()).firstDay(), chosen)
        .filter(Objects::nonNull)
        .forEach(day -> options.put(day.toString(), v.t(Message.year(school.yearOf(day)))));
    return options;
  }

  public static String daysLabel(Notice notice, Words words) {
    LocalDate first = notice.firstDay();
    LocalDate last = notice.lastDay();
    String due = notice.due() == null ? "" : words.of("notice.due_on", words.day(notice.due()));
    if (first == null || last == null) {
      return due;
    }
    String days =
        first.equals(last)
            ? words.day(first)
            : words.of("notice.days", words.day(first), words.day(last));
    return due.isEmpty() ? days : days + " · " + due;
  }
}
