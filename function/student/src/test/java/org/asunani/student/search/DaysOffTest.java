package org.asunani.student.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.student.search.Draft.READER;
import static org.asunani.student.search.Draft.at;
import static org.asunani.student.search.Draft.keys;
import static org.asunani.student.search.Draft.notice;
import static org.asunani.student.search.Draft.school;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.asunani.day.Closure;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.prompt.Markers;
import org.asunani.student.prompt.GroundedPrompt;
import org.asunani.student.prompt.Prompts;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What search and the prompt make of days off. */
class DaysOffTest {
  private static final Timetable.Day ART = new Timetable.Day("美術", "絵の具", false);
  private static final SchoolCalendar CALENDAR =
      new SchoolCalendar(
          "JP",
          List.of(
              closure("2026-10-07", "2026-10-07", "台風のため"),
              closure("2026-10-19", "2026-10-19", "体育祭の振替休業日"),
              closure("2026-12-25", "2027-01-07", "冬季休業"),
              closure("2027-07-21", "2027-08-31", "Summer break")),
          Set.of());
  private static final TextIndex NOTICES =
      school(
          List.of(
              notice("lunch", "給食", "カレーライス").on("2026-10-07"),
              notice("club", "部活動", "サッカー部は練習試合です。").on("2026-11-03"),
              notice("sports", "体育祭", "8:30に集合。").on("2026-10-17"),
              notice("homework", "冬休みの宿題", "書き初めと問題集。")));

  @ParameterizedTest
  @CsvSource({
    "2026-10-06, あした何いる？, 2026-10-07, 台風のため",
    "2026-10-06, 明日の給食は？, 2026-10-07, 台風のため",
    "2026-10-06, 明日学校ある？, 2026-10-07, 台風のため",
    "2026-10-06, 明日は休み？, 2026-10-07, 台風のため",
    "2026-10-06, is there school tomorrow?, 2026-10-07, 台風のため",
    "2026-10-06, what's for lunch tomorrow?, 2026-10-07, 台風のため",
    "2026-10-06, amanhã tem aula?, 2026-10-07, 台風のため",
    "2026-10-07, 学校ある？, 2026-10-07, 台風のため",
    "2026-10-06, when is the winter break?, 2026-12-25, 休み明けの登校日：2027-01-08",
    "2026-10-06, 冬休みはいつから？, 2026-12-25, 冬季休業",
    "2026-12-28, 冬休みはいつまで？, 2026-12-28, 冬季休業",
    "2026-10-06, 夏休みはいつ, 2027-07-21, Back at school: 2027-09-01",
    "2026-10-20, 次の休みはいつ？, 2026-11-03, 文化の日",
    "2026-10-20, when is the next holiday?, 2026-11-03, Culture Day",
    "2026-10-20, 成人の日はいつ？, 2027-01-11, 成人の日",
    "2026-11-02, 明日の時間割, 2026-11-03, 文化の日",
    "2026-10-23, is there school tomorrow?, 2026-10-24, weekend"
  })
  void aDayOffComesFirstWithItsReasonWhetherOrNotThereIsATimetable(
      String today, String question, String day, String says) {
    for (Timetable timetable : List.of(Timetable.EMPTY, week(Map.of()))) {
      ClassNotices view = view(today, timetable);
      GroundedPrompt built = prompt(view, question);
      Notice card = built.best().get(0);

      assertThat(card.key()).isEqualTo("timetable:" + day);
      assertThat(card.body()).contains(says).doesNotContain("美術", "絵の具");
      assertThat(built.prompt().message()).doesNotContain(Markers.NO_MATCH);
      assertThat(view.search(question)).startsWith(card);
      assertThat(view.find(card.key())).contains(card);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "2026-10-06, 体育祭はいつ？, sports",
    "2026-10-06, 冬休みの宿題は？, homework",
    "2026-11-02, 明日の部活は？, club",
    "2026-10-23, あした何いる？, timetable:2026-10-26"
  })
  void aDayOffDoesNotPushAsideWhatWasAskedFor(String today, String question, String key) {
    ClassNotices view = view(today, week(Map.of()));
    assertThat(keys(prompt(view, question).best())).startsWith(key);
    assertThat(keys(view.search(question))).startsWith(key);
  }

  @ParameterizedTest
  @CsvSource({"when is the culture festival?", "when is the spring break?", "文化財の見学は？"})
  void aDayOffWithALikeNameIsNoAnswer(String question) {
    assertThat(prompt(view("2026-10-06", Timetable.EMPTY), question).prompt().message())
        .contains(Markers.NO_MATCH);
  }

  @Test
  void theCardOfAChangedDayNamesItsClosureWhicheverWins() {
    for (var change :
        List.of(ART, artDespiteClosureOn("2026-10-07"), new Timetable.Day("", "", true))) {
      var timetable = week(Map.of(LocalDate.parse("2026-10-07"), change));
      Notice card = prompt(view("2026-10-06", timetable), "明日学校ある？").best().get(0);

      assertThat(card.body()).contains("台風のため");
      assertThat(card.body().contains("美術")).isEqualTo(!change.despite().isEmpty());
    }
  }

  @Test
  void aSummerIsOneCardAndTheNextSchoolDayIsInThePrompt() {
    GroundedPrompt built = prompt(view("2027-07-22", week(Map.of())), "今月の予定");
    assertThat(keys(built.notices()))
        .filteredOn(key -> key.startsWith("timetable:"))
        .containsExactly("timetable:2027-07-22", "timetable:2027-09-01");
    assertThat(built.prompt().message())
        .contains("differs]] 2027-09-01 Wed", "2027-07-21 Wed to 2027-08-31 Tue");
  }

  @Test
  void aClosuresCardNamesTheDaysOnWhichTheClassComesIn() {
    ClassNotices view =
        view(
            "2027-07-22",
            week(Map.of(LocalDate.parse("2027-08-06"), artDespiteClosureOn("2027-08-06"))));
    assertThat(view.find("timetable:2027-08-20").orElseThrow().body())
        .contains("But there is school on this day: 2027-08-06");
    assertThat(view.find("timetable:+999999999-12-31")).isEmpty();
  }

  private static Timetable.Day artDespiteClosureOn(String day) {
    return ART.withDespite(List.of(CALENDAR.closureOn(LocalDate.parse(day)).orElseThrow().id()));
  }

  private static ClassNotices view(String today, Timetable timetable) {
    return NOTICES.seenBy(READER, CALENDAR, timetable, at(today + "T18:00"));
  }

  private static GroundedPrompt prompt(ClassNotices view, String question) {
    return new Prompts(16_000).build(view, List.of(), question, Language.JAPANESE);
  }

  private static Timetable week(Map<LocalDate, Timetable.Day> changes) {
    var week = new EnumMap<DayOfWeek, Timetable.Day>(DayOfWeek.class);
    for (int day = 1; day <= 5; day++) {
      week.put(DayOfWeek.of(day), ART);
    }
    return new Timetable(week, changes);
  }

  static Closure closure(String first, String last, String reason) {
    return new Closure(
        UUID.randomUUID(),
        false,
        null,
        null,
        LocalDate.parse(first),
        LocalDate.parse(last),
        reason);
  }
}
