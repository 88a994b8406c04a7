package org.asunani.staff.school;

import java.time.LocalDate;
import java.util.Objects;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.school.SchoolClass;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.jspecify.annotations.Nullable;

/** A class, a year group or, with neither, the whole school. */
public record Audience(@Nullable String className, @Nullable String yearGroup) {
  public static final Audience EVERYONE = new Audience(null, null);
  private static final String CLASS = "class:";
  private static final String YEAR = "year:";

  public static Audience of(Notice notice) {
    return of(notice.content());
  }

  public static Audience of(NoticeContent content) {
    return new Audience(content.className(), content.yearGroup());
  }

  /** The same words, for these students in that school year. */
  public NoticeContent address(NoticeContent content, @Nullable LocalDate year) {
    return content.withAudience(className, yearGroup, isEveryone() ? null : year);
  }

  /** From its {@link #value}. */
  public static Audience parse(String value) {
    if (!value.isEmpty() && !value.matches("(?s)(%s|%s).*\\S.*".formatted(CLASS, YEAR))) {
      throw Refusal.invalid("audience", "notice.unknown_audience", value);
    }
    return new Audience(
        value.startsWith(CLASS) ? value.substring(CLASS.length()) : null,
        value.startsWith(YEAR) ? value.substring(YEAR.length()) : null);
  }

  /** Names it in a form. */
  public String value() {
    return className != null ? CLASS + className : yearGroup != null ? YEAR + yearGroup : "";
  }

  /** As a file would spell it. */
  public String name() {
    return className != null ? className : Objects.toString(yearGroup, "");
  }

  public Message label() {
    if (className != null) {
      return Message.of("closure.plain", className);
    }
    return yearGroup == null
        ? Message.of("notice.everyone")
        : Message.of(yearGroup.matches("\\d+") ? "notice.year" : "notice.named_year", yearGroup);
  }

  public boolean isEveryone() {
    return className == null && yearGroup == null;
  }

  public boolean includes(SchoolClass one) {
    return one.isAmong(className, yearGroup);
  }
}
