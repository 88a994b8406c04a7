package org.asunani.local;

import com.google.common.base.Functions;
import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolYear;
import org.asunani.staff.calendar.closure.TypedClosure;
import org.asunani.staff.files.attachment.AttachmentFile;
import org.asunani.staff.files.table.Table;
import org.asunani.text.Bundled;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/**
 * What the sample school has, from the files in sample/. Their column "day" counts school days from
 * today, and what would fall on a day off or after the year is left out.
 */
record SampleContent(SchoolCalendar calendar, LocalDate today, SchoolYear year) {
  static final int SCHOOL_DAYS = 10;

  private static final List<Function<String, String>> DAYS = rows("sample/days.csv");
  private static final List<Function<String, String>> NOTICES = rows("sample/notices.csv");

  /** With its key in the files, and the name of its original's file if it has one. */
  record SampleNotice(String key, Notice notice, String file) {
    List<AttachmentFile> files() {
      return file.isEmpty()
          ? List.of()
          : List.of(AttachmentFile.read(file, Bundled.bytes("sample/" + file)));
    }
  }

  /** Each row of one of its files gives its cells by their headers. */
  static List<Function<String, String>> rows(String file) {
    Table table = Table.read(Bundled.bytes(file), List.of("key", "title"));
    return table.rows().stream()
        .map(row -> Maps.toMap(table.headers(), header -> row.get(table.requireColumn(header))))
        .<Function<String, String>>map(Functions::forMap)
        .toList();
  }

  /** The three long breaks, each the one under way or else the next. */
  static List<TypedClosure> breaks(LocalDate today) {
    return List.of(
        nextBreak(today, MonthDay.of(4, 7), 14, "春休み"),
        nextBreak(today, MonthDay.of(8, 31), 42, "夏休み"),
        nextBreak(today, MonthDay.of(1, 7), 13, "冬休み"));
  }

  private static TypedClosure nextBreak(LocalDate today, MonthDay end, int days, String reason) {
    LocalDate last = end.atYear(today.getYear() + (MonthDay.from(today).isAfter(end) ? 1 : 0));
    return new TypedClosure("", "", last.minusDays(days - 1), last, reason);
  }

  /** Each class has the same five days, in another order. */
  static Map<DayOfWeek, Day> week(String className) {
    Map<DayOfWeek, Day> week = new EnumMap<>(DayOfWeek.class);
    int shift = SampleSchool.CLASSES.indexOf(className);
    for (int i = 0; i < 5; i++) {
      week.put(DayOfWeek.MONDAY.plus(i), day(DAYS.get((i + shift) % 5), Day.BLANK));
    }
    return week;
  }

  /** The first row for a day holds. */
  Map<LocalDate, Day> plan(String className) {
    Map<LocalDate, Day> plan = new TreeMap<>();
    for (var cell : DAYS) {
      LocalDate date = dateOf(cell);
      if (date != null && List.of("", className).contains(cell.apply("class"))) {
        plan.putIfAbsent(
            date, day(cell, week(className).getOrDefault(date.getDayOfWeek(), Day.BLANK)));
      }
    }
    return plan;
  }

  /** An empty cell is as usual. */
  private static Day day(Function<String, String> cell, Day usual) {
    BinaryOperator<String> lines =
        (header, other) ->
            cell.apply(header).isEmpty() ? other : cell.apply(header).replace(' ', '\n');
    return new Day(
        lines.apply("lessons", usual.lessons()),
        lines.apply("bring", usual.bring()),
        lines.apply("due", usual.due()),
        cell.apply("ends").isEmpty() ? usual.ends() : LocalTime.parse(cell.apply("ends")),
        lines.apply("notes", ""),
        false,
        List.of());
  }

  /** Each notice's key is the file's, followed by {@code suffix}. */
  List<SampleNotice> notices(String suffix) {
    return NOTICES.stream()
        .filter(cell -> cell.apply("day").isEmpty() || dateOf(cell) != null)
        .map(cell -> new SampleNotice(cell.apply("key"), notice(cell, suffix), cell.apply("file")))
        .toList();
  }

  private Notice notice(Function<String, String> cell, String suffix) {
    LocalDate day = dateOf(cell);
    String body = SampleRenderings.dated(cell.apply("body"), day, Language.JAPANESE);
    NoticeContent words =
        NoticeContent.of(cell.apply("title"), body)
            .until(day)
            .withAudience(Strings.emptyToNull(cell.apply("class")), null, null);
    return new Notice(
        cell.apply("key") + suffix,
        cell.apply("due").isEmpty() ? words.on(day, day) : words.dueOn(day),
        null,
        !cell.apply("pinned").isEmpty(),
        cell.apply("corrects").isEmpty() ? null : cell.apply("corrects") + suffix,
        /* overtaken= */ false);
  }

  private @Nullable LocalDate dateOf(Function<String, String> cell) {
    String count = cell.apply("day");
    LocalDate day = count.isEmpty() ? null : schoolDay(Integer.parseInt(count));
    return day != null && calendar.isSchoolDay(day) && !day.isAfter(year.lastDay()) ? day : null;
  }

  LocalDate schoolDay(int count) {
    LocalDate day = today;
    for (int i = 0; i < count; i++) {
      day = calendar.nextSchoolDay(day).orElse(day.plusDays(1));
    }
    return day;
  }
}
