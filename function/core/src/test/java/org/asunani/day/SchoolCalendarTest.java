package org.asunani.day;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.asunani.notice.Timetable;
import org.asunani.school.SchoolClass;
import org.junit.jupiter.api.Test;

class SchoolCalendarTest {
  private static final SchoolClass CLASS = new SchoolClass("1-A", "1");
  private static final LocalDate NEW_YEAR = LocalDate.parse("2027-01-01");
  private static final Timetable.Day ART = new Timetable.Day("美術", "絵の具", false);
  private static final Timetable FRIDAYS = new Timetable(Map.of(DayOfWeek.FRIDAY, ART), Map.of());

  @Test
  void aClosureOrAHolidayBeatsAPlanUnlessItWasMadeDespiteIt() {
    Closure winter = closure(null, null, "2026-12-25", "2027-01-07");
    var open = new SchoolCalendar("JP", List.of(), Set.of(NEW_YEAR));
    var closed = new SchoolCalendar("JP", List.of(winter), Set.of(NEW_YEAR));
    var changed = new Timetable(Map.of(), Map.of(NEW_YEAR, ART));

    assertThat(open.of(CLASS, FRIDAYS).on(NEW_YEAR)).isEqualTo(new Day.AtSchool(ART, false));
    assertThat(calendar().of(CLASS, FRIDAYS).on(NEW_YEAR)).isInstanceOf(Day.OnHoliday.class);
    assertThat(closed.of(CLASS, FRIDAYS).on(NEW_YEAR)).isEqualTo(new Day.Closed(winter));
    assertThat(closed.of(CLASS, changed).on(NEW_YEAR)).isEqualTo(new Day.Closed(winter));
    assertThat(calendar().of(CLASS, changed).on(NEW_YEAR)).isInstanceOf(Day.OnHoliday.class);
    assertThat(open.of(CLASS, changed).on(NEW_YEAR)).isEqualTo(new Day.AtSchool(ART, true));
    Timetable.Day knowing = ART.withDespite(List.of(Holiday.ID));
    var confirmed = new Timetable(Map.of(), Map.of(NEW_YEAR, knowing));
    assertThat(calendar().of(CLASS, confirmed).on(NEW_YEAR))
        .isEqualTo(new Day.AtSchool(knowing, true));
    assertThat(closed.of(CLASS, confirmed).on(NEW_YEAR)).isEqualTo(new Day.Closed(winter));
  }

  @Test
  void notesAloneNeitherChangeTheLessonsNorMakeASaturdayASchoolDay() {
    LocalDate friday = NEW_YEAR.plusWeeks(1);
    var homework = new Timetable.Day("", "", "", null, "宿題: 日記", false, List.of());
    var art = new Timetable.Day("美術", "絵の具", "下絵", null, "避難訓練", false, List.of());
    var planned = new Timetable(FRIDAYS.week(), Map.of(friday, art, friday.plusDays(1), homework));

    assertThat(calendar().of(CLASS, planned).on(friday)).isEqualTo(new Day.AtSchool(art, false));
    assertThat(calendar().of(CLASS, planned).on(friday.plusDays(1)))
        .isEqualTo(new Day.Cancelled(homework));
  }

  @Test
  void aChangeBeatsOnlyTheClosuresThatItsTeacherKnewOf() {
    Closure known = closure(null, null, "2027-01-01", "2027-01-01");
    Closure later = closure(null, null, "2026-12-31", "2027-01-02");
    Timetable.Day plan = ART.withDespite(List.of(known.id(), Holiday.ID));
    var changed = new Timetable(Map.of(), Map.of(NEW_YEAR, plan));

    assertThat(calendar(known).of(CLASS, changed).on(NEW_YEAR))
        .isEqualTo(new Day.AtSchool(plan, true));
    assertThat(calendar(known, later).of(CLASS, changed).on(NEW_YEAR))
        .isEqualTo(new Day.Closed(later));
  }

  @Test
  void aSchoolCanBeOpenOnAHolidayThatIsASaturday() {
    LocalDate cultureDay = LocalDate.parse("2029-11-03");
    var calendar = new SchoolCalendar("JP", List.of(), Set.of(cultureDay));
    assertThat(calendar.isSchoolDay(cultureDay)).isTrue();
    assertThat(calendar.on(cultureDay.plusWeeks(1))).isEqualTo(new Day.Weekend());
  }

  @Test
  void aClosureClosesOnlyWhomItNames() {
    SchoolCalendar school =
        calendar(
            closure("1-A", null, "2027-01-19", "2027-01-19"),
            closure(null, "1", "2027-01-20", "2027-01-20"));
    LocalDate monday = LocalDate.parse("2027-01-18");

    assertThat(school.nextSchoolDay(monday)).contains(monday.plusDays(1));
    assertThat(school.of(CLASS, FRIDAYS).nextSchoolDay(monday)).contains(monday.plusDays(3));
    SchoolCalendar sameYear = school.of(new SchoolClass("1-B", "1"), FRIDAYS);
    assertThat(sameYear.closuresFrom(monday)).containsOnlyKeys(monday.plusDays(2));
    assertThat(school.of(new SchoolClass("ひまわり", null), FRIDAYS).closuresFrom(monday)).isEmpty();
  }

  @Test
  void theShorterOfTwoClosuresGivesTheReason() {
    Closure summer = closure(null, null, "2027-07-21", "2027-08-31");
    Closure typhoon = closure(null, null, "2027-08-05", "2027-08-05");
    LocalDate day = typhoon.firstDay();
    assertThat(calendar(summer, typhoon).closuresFrom(day))
        .isEqualTo(Map.of(day, typhoon, day.plusDays(1), summer));
  }

  @Test
  void theSearchForASchoolDayCrossesALongestClosureAndThenGivesUp() {
    Closure first = closure(null, null, "2027-01-01", "2028-01-01");
    Closure second = closure(null, null, "2028-01-02", "2028-12-31");
    assertThat(calendar(first).nextSchoolDay(NEW_YEAR)).contains(LocalDate.parse("2028-01-03"));
    assertThat(calendar(first, second).nextSchoolDay(NEW_YEAR)).isEmpty();
  }

  private static SchoolCalendar calendar(Closure... closures) {
    return new SchoolCalendar("JP", List.of(closures), Set.of());
  }

  private static Closure closure(String className, String yearGroup, String first, String last) {
    return new Closure(
        UUID.randomUUID(),
        false,
        className,
        yearGroup,
        LocalDate.parse(first),
        LocalDate.parse(last),
        "休校");
  }
}
