package org.asunani.staff.calendar.week;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.notice.Timetable.Day;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.calendar.timetable.DayChange;
import org.asunani.staff.calendar.timetable.DaySave;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.calendar.timetable.file.TimetableFile;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Visit;
import org.asunani.staff.notice.PersonalDetails;
import org.asunani.staff.notice.PlanNotice;

/**
 * Offers a dropped plan in the week's grid, and publishes what the teacher then sends. So the file
 * itself is read once, and never kept.
 */
final class PlanPages {
  private PlanPages() {}

  static PageResponse preview(Visit v) {
    ClassWeeks weeks = WeekPages.weeks(v);
    Timetables timetables = weeks.timetables();
    String pasted = v.form().text("text");
    byte[] bytes =
        pasted.isBlank() || v.form().file("file").isPresent()
            ? v.form().requireFile("file").bytes()
            : pasted.getBytes(UTF_8);
    var file = TimetableFile.read(bytes, timetables.classes(), timetables.today(), weeks.name());
    List<Message> remarks = new ArrayList<>(file.remarks());
    var days = new TreeMap<>(file.dates(weeks.name(), timetables));
    if (days.isEmpty()) {
      Map<DayOfWeek, Day> week = file.week(weeks.name(), timetables);
      LocalDate monday = WeekPages.dates(v, weeks).get(0);
      week.forEach((weekday, day) -> days.put(monday.with(weekday), day));
      days.values().removeIf(Day.BLANK::equals);
      remarks.add(0, Message.of("week.undated", v.words().day(monday)));
    }
    List<LocalDate> dates = List.copyOf(days.keySet());
    if (dates.stream().noneMatch(timetables::canChange)) {
      throw Refusal.invalid("file", "week.nothing_coming");
    }
    for (LocalDate date : timetables.leftOver(weeks.name(), dates)) {
      days.put(date, timetables.usual(weeks.name(), date));
      remarks.add(Message.of("week.left_over", v.words().day(date)));
    }
    return page(
        v,
        weeks,
        dates,
        days,
        PlanNotice.words(file.prose(), v.t("week.notice_title", v.words().day(dates.get(0)))),
        remarks);
  }

  /** The page takes what was typed from the form. */
  static PageResponse refused(Visit v) {
    NoticeContent words = NoticeContent.of(v.form().text("title"), v.form().text("body"));
    return page(v, WeekPages.weeks(v), planned(v.form()), Map.of(), words, List.of());
  }

  private static PageResponse page(
      Visit v,
      ClassWeeks weeks,
      List<LocalDate> dates,
      Map<LocalDate, Day> proposed,
      NoticeContent words,
      List<Message> remarks) {
    List<DayChange> days = weeks.columns(ClassWeeks.weeksOf(dates), proposed);
    List<DaySave> revised =
        weeks.timetables().saves().of(weeks.name()).stream()
            .filter(save -> save.isRevisedBy(dates))
            .toList();
    List<String> keys = revised.stream().flatMap(save -> save.plan().published().stream()).toList();
    Notice notice = PlanNotice.of(words, weeks.name(), dates, v.school(), v.now());
    var earlier = v.read(tx -> PlanNotice.stillPublished(tx, v.school().id(), v.now(), keys));
    var personal = details(v).warning(days, words.text());
    return v.page(
        "week/plan.jte",
        Map.of(
            "weeks", weeks,
            "dates", dates,
            "days", days,
            "remarks", remarks,
            "revises", !revised.isEmpty(),
            "notice", notice,
            "earlier", earlier,
            "personal", personal));
  }

  static PageResponse publish(Visit v) {
    Form form = v.form();
    ClassWeeks weeks = WeekPages.weeks(v);
    List<LocalDate> planned = planned(form);
    List<LocalDate> dates = ClassWeeks.weeksOf(planned);
    Map<LocalDate, Day> typed = WeekPages.typed(v, dates);
    Optional<Notice> notice =
        form.checked("with_notice")
            ? Optional.of(PlanNotice.of(words(form), weeks.name(), planned, v.school(), v.now()))
            : Optional.empty();
    requireReviewed(
        v, weeks.columns(dates, typed), notice.map(it -> it.content().text()).orElse(""));
    var plan =
        new DaySave.Plan(
            planned,
            notice.map(Notice::key).stream().toList(),
            notice.isPresent() ? form.texts("replaces") : List.of());
    var days = WeekPages.writes(v).save(typed, plan);
    var all = notice.map(it -> PlanNotice.publishedWith(days, it, plan.withdrawn())).orElse(days);
    return WeekPages.saved(v, dates, all, "week.published");
  }

  private static NoticeContent words(Form form) {
    return NoticeContent.of(
        form.requiredText("title", "notice.title", Notice.MAX_TITLE_CHARS),
        form.optionalText("body", "notice.body", Notice.MAX_BODY_CHARS));
  }

  private static List<LocalDate> planned(Form form) {
    return form.requiredDays("planned").stream().distinct().sorted().toList();
  }

  /** Asks once about personal details that the days did not have. */
  static void requireReviewed(Visit v, List<DayChange> days, String prose) {
    PersonalDetails.requireConfirmed(details(v).warning(days, prose), v.form().checked("personal"));
  }

  private static PersonalDetails details(Visit v) {
    return v.read(tx -> new PersonalDetails(tx, v.school()));
  }
}
