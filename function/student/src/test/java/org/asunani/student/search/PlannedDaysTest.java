package org.asunani.student.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.student.search.Draft.keys;
import static org.asunani.student.search.Draft.notice;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Timetable;
import org.asunani.student.prompt.GroundedPrompt;
import org.asunani.student.prompt.Prompts;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A class whose every school day is planned. Today is Tuesday 19 January. */
class PlannedDaysTest {
  private final ClassNotices view =
      Draft.school(
              List.of(
                  notice("lunch", "給食", "カレーライス").on("2027-01-20"),
                  notice("library", "図書室", "下校時刻の10分前に終わります。"),
                  notice(
                      "books",
                      "Library",
                      "Books are due in a week. Prazo para entregar. 宿題 homework"),
                  notice("fee", "教材費", "800円").due("2027-01-22")))
          .seenBy(
              Draft.READER,
              new SchoolCalendar(
                  "JP", List.of(DaysOffTest.closure("2027-03-25", "2027-04-06", "春休み")), Set.of()),
              new Timetable(Map.of(), plans()),
              Draft.NOW);

  @ParameterizedTest
  @CsvSource({
    "明日は何時に帰る？, timetable:2027-01-20",
    "何時に帰る？, timetable:2027-01-20",
    "下校は何時？, timetable:2027-01-20",
    "明日学校は何時まで？, timetable:2027-01-20",
    "When does school end?, timetable:2027-01-20",
    "What time does school finish tomorrow?, timetable:2027-01-20",
    "Que horas termina a aula amanhã?, timetable:2027-01-20",
    "Ngày mai mấy giờ tan học?, timetable:2027-01-20",
    "明天几点放学？, timetable:2027-01-20",
    "What do I hand in?, timetable:2027-01-21",
    "What is due on Thursday?, timetable:2027-01-21",
    "What is due?, timetable:2027-01-21",
    "O que tenho que entregar?, timetable:2027-01-21",
    "Phải nộp gì?, timetable:2027-01-21",
    "宿題は？, timetable:2027-02-15",
    "What is the homework for 1/25?, timetable:2027-01-25",
    "提出物は？, timetable:2027-01-21",
    "理科のレポートはいつまで？, timetable:2027-01-21",
    "合唱コンクールはいつ？, timetable:2027-02-12",
    "1/25の宿題は？, timetable:2027-01-25",
    "金曜日の提出物は？, fee",
    "図書室は何時まで？, library"
  })
  void aQuestionFindsTheDayOnWhichItsFieldIsFilled(String question, String key) {
    assertThat(keys(view.search(question))).startsWith(key);
    assertThat(keys(prompt(question).best())).startsWith(key);
  }

  @Test
  void theModelIsToldTheFilledFieldsAndTheDueDay() {
    assertThat(prompt("明日は？").prompt().message())
        .contains("2. 数学\n下校：14:20\n", "2. 数学\n提出物：理科のレポート\n", "学校は休みです。\n連絡：漢字ドリル")
        .contains("; due 2027-01-22 Fri]] 教材費");
  }

  @Test
  void aTermOfPlansNeitherFillsThePromptNorHidesTheNextBreak() {
    String message = prompt("部活は？").prompt().message();

    assertThat(message).contains("春休み", "時間割（変更） 2027-02-01").doesNotContain("2027-02-02");
  }

  private GroundedPrompt prompt(String question) {
    return new Prompts(24_000).build(view, List.of(), question, Language.JAPANESE);
  }

  private static Map<LocalDate, Timetable.Day> plans() {
    var plans = new TreeMap<LocalDate, Timetable.Day>();
    LocalDate.parse("2027-01-11")
        .datesUntil(LocalDate.parse("2027-03-25"))
        .filter(day -> day.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) <= 0)
        .forEach(day -> plans.put(day, plan("", null, "")));
    plans.put(LocalDate.parse("2027-01-20"), plan("", LocalTime.of(14, 20), ""));
    plans.put(LocalDate.parse("2027-01-21"), plan("理科のレポート", null, ""));
    plans.put(LocalDate.parse("2027-01-25"), Timetable.Day.off("漢字ドリル"));
    plans.put(LocalDate.parse("2027-02-12"), plan("", null, "合唱コンクール"));
    plans.put(LocalDate.parse("2027-02-15"), plan("", null, "宿題：音読"));
    return plans;
  }

  private static Timetable.Day plan(String due, LocalTime ends, String notes) {
    return new Timetable.Day("国語\n数学", "", due, ends, notes, false, List.of());
  }
}
