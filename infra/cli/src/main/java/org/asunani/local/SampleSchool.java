package org.asunani.local;

import com.google.common.base.Strings;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.MonthDay;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.asunani.day.SchoolCalendar;
import org.asunani.db.Tx;
import org.asunani.link.LinkCode;
import org.asunani.link.LiveLink;
import org.asunani.local.SampleRenderings.Rendered;
import org.asunani.local.SampleRenderings.Text;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.notice.Timetable.Day;
import org.asunani.rendering.Original;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.calendar.closure.Closures;
import org.asunani.staff.calendar.closure.TypedClosure;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.files.table.Table;
import org.asunani.staff.link.Links;
import org.asunani.staff.notice.Notices;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.setup.Schools;
import org.asunani.text.Bundled;
import org.asunani.text.Language;

/** An invented school to try Asunani on, with notices dated around the day it is added. */
public final class SampleSchool {
  public static final SchoolId ID = new SchoolId("sample");
  public static final List<String> CLASSES = List.of("1-A", "1-B", "2-A");

  private static final List<Day> DAYS =
      List.of(
          day("国語 数学 英語 体育 理科 社会", "体操服"),
          day("英語 理科 家庭 家庭 数学 国語", "英和辞典"),
          day("数学 社会 音楽 英語 国語 ホームルーム", "リコーダー"),
          day("理科 体育 国語 数学 情報 英語", "体操服、タブレット"),
          day("社会 英語 美術 美術 数学 国語", "絵の具セット"));

  private SampleSchool() {}

  /** Adds whatever of it is missing, so a run that was cut short can be repeated. */
  public static void add(StaffDatabase database) {
    School school = School.of(ID.value(), "みほん高校");
    write(database, Schools.add(school, database.exchange()));
    for (String className : CLASSES) {
      write(database, Classes.add(ID, className));
      Map<DayOfWeek, Day> week = week(CLASSES.indexOf(className));
      // A week that has been edited since an earlier run is left alone.
      write(
          database,
          Timetables.setWeek(ID, className, week)
              .ifStill(Fingerprint.of(Map.of()), change -> Timetables.of(change).week(className)));
    }
    LocalDate today = school.today(database.now());
    if (database.read(ID, tx -> Closures.of(tx, ID)).isEmpty()) {
      breaks(today).forEach(days -> write(database, Closures.add(ID, days)));
    }
    SchoolCalendar calendar = database.read(ID, tx -> SchoolCalendar.read(tx, ID, today));
    notices(calendar, today).forEach(notice -> write(database, Notices.publish(ID, notice)));
    List<Rendered> renderings = renderings(calendar, today);
    database.maintain(ID, tx -> SampleRenderings.store(tx, renderings));
  }

  static List<Rendered> renderings(SchoolCalendar calendar, LocalDate today) {
    Map<String, Text> texts = new HashMap<>();
    for (Notice notice : notices(calendar, today)) {
      texts.put(notice.key(), new Text(Original.of(notice), notice.firstDay()));
    }
    for (int i = 0; i < DAYS.size(); i++) {
      texts.put("day-" + (i + 1), new Text(Original.of(DAYS.get(i)), null));
    }
    for (TypedClosure days : breaks(today)) {
      texts.put(days.reason(), new Text(new Original(days.reason(), ""), null));
    }
    return SampleRenderings.of(texts);
  }

  /** The three long breaks, each the one under way or else the next. */
  private static List<TypedClosure> breaks(LocalDate today) {
    return List.of(
        nextBreak(today, MonthDay.of(4, 7), 14, "春休み"),
        nextBreak(today, MonthDay.of(8, 31), 42, "夏休み"),
        nextBreak(today, MonthDay.of(1, 7), 13, "冬休み"));
  }

  private static TypedClosure nextBreak(LocalDate today, MonthDay end, int days, String reason) {
    LocalDate last = end.atYear(today.getYear() + (MonthDay.from(today).isAfter(end) ? 1 : 0));
    return new TypedClosure("", "", last.minusDays(days - 1), last, reason);
  }

  static List<Notice> notices(SchoolCalendar calendar, LocalDate today) {
    return rows("sample/notices.csv").map(cell -> notice(cell, calendar, today)).toList();
  }

  /** Each row of one of its files gives its cells by their headers. */
  static Stream<Function<String, String>> rows(String file) {
    Table table = Table.read(Bundled.bytes(file), List.of("key", "title"));
    return table.rows().stream().map(row -> header -> row.get(table.requireColumn(header)));
  }

  private static void write(StaffDatabase database, Write<?> write) {
    try {
      database.write(Actor.command(), write);
    } catch (Refusal refusal) {
      if (refusal.code() != Refusal.Code.DUPLICATE && refusal.code() != Refusal.Code.CONFLICT) {
        throw refusal;
      }
    }
  }

  /** The column "day" counts school days from today. */
  private static Notice notice(
      Function<String, String> cell, SchoolCalendar calendar, LocalDate today) {
    String body = cell.apply("body");
    LocalDate day = null;
    if (!cell.apply("day").isEmpty()) {
      day = schoolDaysAfter(calendar, today, Integer.parseInt(cell.apply("day")));
      body =
          body.replace("{day}", SampleRenderings.spell(day, Language.JAPANESE))
              .replace("{day-en}", SampleRenderings.spell(day, Language.ENGLISH));
    }
    NoticeContent words =
        NoticeContent.of(cell.apply("title"), body)
            .on(day, day)
            .until(day)
            .withAudience(Strings.emptyToNull(cell.apply("class")), null, null);
    boolean pinned = !cell.apply("pinned").isEmpty();
    String corrects = Strings.emptyToNull(cell.apply("corrects"));
    return new Notice(cell.apply("key"), words, null, pinned, corrects, /* overtaken= */ false);
  }

  private static LocalDate schoolDaysAfter(SchoolCalendar calendar, LocalDate today, int count) {
    LocalDate day = today;
    for (int i = 0; i < count; i++) {
      day = calendar.nextSchoolDay(day).orElse(day.plusDays(1));
    }
    return day;
  }

  /** Each class has the same five days, in another order. */
  private static Map<DayOfWeek, Day> week(int shift) {
    Map<DayOfWeek, Day> week = new EnumMap<>(DayOfWeek.class);
    for (int i = 0; i < DAYS.size(); i++) {
      week.put(DayOfWeek.MONDAY.plus(i), DAYS.get((i + shift) % DAYS.size()));
    }
    return week;
  }

  private static Day day(String lessons, String bring) {
    return new Day(lessons.replace(' ', '\n'), bring, false);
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
