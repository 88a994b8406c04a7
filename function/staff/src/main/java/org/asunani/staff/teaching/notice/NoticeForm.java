package org.asunani.staff.teaching.notice;

import static org.asunani.staff.console.SchoolForms.optionalDay;
import static org.asunani.staff.console.SchoolForms.optionalText;
import static org.asunani.staff.console.SchoolForms.requiredText;

import com.google.common.base.Strings;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolClass;
import org.asunani.staff.console.Form;
import org.asunani.staff.school.Audience;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.text.Words;
import org.jspecify.annotations.Nullable;

/** Between a notice and the fields of its form. */
public final class NoticeForm {
  private static final String CLASS = "class:";
  private static final String YEAR = "year:";

  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("'20'uu-MM-dd'T'HH:mm");

  private final Form form;
  private final ZoneId zone;

  NoticeForm(Form form, ZoneId zone) {
    this.form = form;
    this.zone = zone;
  }

  /** Refuses with everything that is wrong, so one round mends the form. */
  Notice read() {
    Refusal.checkAll(
        List.of(this::title, this::body, this::firstDay, this::lastDay, this::from, this::until));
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
    Audience audience = audience(form.text("audience"));
    return new Notice(
        requiredText(form, "key", "notice.key", Notice.MAX_KEY_CHARS),
        title(),
        body(),
        audience.className(),
        audience.yearGroup(),
        first,
        last,
        from,
        until,
        form.checked("pinned"),
        Strings.emptyToNull(form.text("corrects")));
  }

  private String title() {
    return requiredText(form, "title", "notice.title", Notice.MAX_TITLE_CHARS);
  }

  private String body() {
    return optionalText(form, "body", "notice.body", Notice.MAX_BODY_CHARS);
  }

  private @Nullable LocalDate firstDay() {
    return optionalDay(form, "first");
  }

  private @Nullable LocalDate lastDay() {
    return optionalDay(form, "last");
  }

  private @Nullable LocalDate until() {
    return optionalDay(form, "until");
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

  /** The value of the field "audience". */
  public static String audience(Notice notice) {
    return notice.className() != null
        ? CLASS + notice.className()
        : notice.yearGroup() != null ? YEAR + notice.yearGroup() : "";
  }

  /** What a value of the field "audience" stands for. */
  public static Audience audience(String value) {
    if (!value.isEmpty() && !value.matches("(?s)(%s|%s).*\\S.*".formatted(CLASS, YEAR))) {
      throw Refusal.invalid("audience", "notice.unknown_audience", value);
    }
    return new Audience(
        value.startsWith(CLASS) ? value.substring(CLASS.length()) : null,
        value.startsWith(YEAR) ? value.substring(YEAR.length()) : null);
  }

  /** The options of the field "audience": the school, and each year group before its classes. */
  public static Map<String, String> audiences(List<SchoolClass> classes, Words words) {
    Map<String, String> options = new LinkedHashMap<>(Map.of("", words.of("notice.everyone")));
    for (SchoolClass each : classes) {
      if (each.yearGroup() != null) {
        options.put(YEAR + each.yearGroup(), yearLabel(each.yearGroup(), words));
      }
      options.put(CLASS + each.name(), each.name());
    }
    return options;
  }

  static Map<String, String> audiences(List<SchoolClass> classes, Notice current, Words words) {
    Map<String, String> options = audiences(classes, words);
    // A year group that has lost its classes must not turn into the whole school on saving.
    options.putIfAbsent(audience(current), audienceLabel(current, words));
    return options;
  }

  public static String audienceLabel(Notice notice, Words words) {
    return notice.className() != null
        ? notice.className()
        : notice.yearGroup() != null
            ? yearLabel(notice.yearGroup(), words)
            : words.of("notice.everyone");
  }

  public static String daysLabel(Notice notice, Words words) {
    LocalDate first = notice.firstDay();
    LocalDate last = notice.lastDay();
    if (first == null || last == null) {
      return "";
    }
    return first.equals(last)
        ? words.day(first)
        : words.of("notice.days", words.day(first), words.day(last));
  }

  public static String yearLabel(String yearGroup, Words words) {
    return words.of(yearGroup.matches("\\d+") ? "notice.year" : "notice.named_year", yearGroup);
  }
}
