package org.asunani.staff.calendar.week;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.staff.base.write.Role.TEACHER;

import java.net.URLDecoder;
import java.util.List;
import org.asunani.staff.SchoolPagesBase;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.GridPage;
import org.asunani.testing.PageForm;
import org.junit.jupiter.api.Test;

/** It is the evening of Tuesday 19 January 2027. */
class WeekPagesTest extends SchoolPagesBase {
  private static final String WEDNESDAY = "2027-01-20";
  private static final String HOLIDAY = "2027-02-11";

  @Test
  void theFirstPageAsksForTheClassOnceAndNotForAColleagueAtTheSameComputer() {
    assertThat(teacher.get("/").header("Location")).isEqualTo(page("week"));
    assertThat(teacher.get(page("week")).succeeded()).contains("Which class is yours?");

    String cookie = teacher.get(page("week/own?class=1-B")).header("Set-Cookie").split(";", 2)[0];

    assertThat(teacher.with("Cookie", cookie).get(page("week")).body())
        .contains("1-B, week of Mon 18 Jan");
    ConsoleUser colleague = console.hire(TEACHER, school).with("Cookie", cookie);
    assertThat(colleague.get(page("week")).body()).contains("Which class is yours?");
    assertThat(teacher.get(page("week?class=9-Z")).status()).isEqualTo(404);
  }

  @Test
  void withNoSchoolDayLeftInTheWeekThePageOpensOnTheNextThatHasOne() {
    teacher
        .post(page("closures"), "first", "2027-01-19", "last", "2027-02-02", "reason", "Flu")
        .succeeded();

    assertThat(teacher.get(page("week?class=1-A")).body()).contains("1-A, week of Mon 1 Feb");
  }

  @Test
  void aWeekStartsAsTheUsualOneAndOnlyTheDaysThatDifferAreStored() {
    usual().send("lessons_3", "Maths\nPE", "ends_3", "3:50", "lessons_4", "Art").succeeded();
    assertThat(day(WEDNESDAY).value("ends")).isEqualTo("15:50");

    day(WEDNESDAY).send("lesson2", "Music", "due", "Slip", "notes", "Fire drill").succeeded();

    assertThat(days()).containsExactly("01-20|Maths/Music||Slip|15:50:00|Fire drill|f");
    day(WEDNESDAY).send("lesson2", "PE", "due", "", "notes", "").succeeded();
    assertThat(days()).isEmpty();
  }

  @Test
  void aClasssWeekReadsNoOtherClasssDays() {
    day(WEDNESDAY).send("lesson1", "Art").succeeded();
    GridPage.day(teacher, school, "1-B", WEDNESDAY).send("lesson1", "PE").succeeded();
    db.sql(
        "UPDATE timetable_save SET saved = '[]' WHERE school_id = ? AND class_name = '1-B'",
        school.value());

    undo().send().succeeded();

    assertThat(days()).containsExactly("01-20|PE|||null||f");
  }

  @Test
  void anEmptyPeriodKeepsItsPlaceWhenAGridIsSavedAndSavedAgain() {
    usual().send("lessons_3", "\nArt\n\nPE\n\n\n\nClub").succeeded();
    usual().send("bring_3", "Kit").succeeded();
    day("2027-01-21").send("lessons", "\nMaths").succeeded();
    day("2027-01-21").send("bring", "Ruler").succeeded();

    assertThat(rows("lessons, bring", "timetable_day"))
        .containsExactly("\nArt\n\nPE\n\n\n\nClub|Kit");
    assertThat(days()).containsExactly("01-21|/Maths|Ruler||null||f");
  }

  @Test
  void aDayIsCalledOffWithItsNotesAndPutBackAsUsual() {
    usual().send("lessons_3", "Maths").succeeded();
    day(WEDNESDAY).send("off", "true", "notes", "Founding day").succeeded();
    assertThat(days()).containsExactly("01-20||||null|Founding day|t");

    day(WEDNESDAY).form().send("usual", WEDNESDAY).succeeded();

    assertThat(days()).isEmpty();
  }

  @Test
  void untickingNoSchoolBringsTheUsualLessonsBack() {
    usual().send("lessons_3", "Maths", "bring_3", "Ruler").succeeded();
    day(WEDNESDAY).send("off", "true", "notes", "Read page 4").succeeded();

    day(WEDNESDAY).send("off", "false").succeeded();

    assertThat(days()).containsExactly("01-20|Maths|Ruler||null|Read page 4|f");
  }

  @Test
  void whatCannotBeSavedIsNamedAndAllThatWasTypedStays() {
    usual().send("lessons_3", "Maths").succeeded();
    assertThat(day(WEDNESDAY).send("lessons", "").body()).contains("2027-01-20 is empty");
    assertThat(day("2027-01-18").send("bring", "Kit").body()).contains("from today");

    Response refused = day(WEDNESDAY).send("ends", "after lunch", "lesson8", "Club");

    assertThat(refused.body()).contains("is not a home time");
    assertThat(days()).isEmpty();
    GridPage.in(teacher, refused.body(), WEDNESDAY).send("ends", "１３時５分").succeeded();
    assertThat(days()).containsExactly("01-20|Maths///////Club|||13:05:00||f");
  }

  @Test
  void aPhoneNumberInADayIsAskedAboutOnce() {
    Response asked = day(WEDNESDAY).send("notes", "連絡先 090-1234-5678");
    assertThat(asked.body()).contains("looks like personal details");
    PageForm.in(teacher, asked.body(), "personal").send("personal", "true").succeeded();

    day(WEDNESDAY).send("bring", "Hat").succeeded();
  }

  @Test
  void lessonsOnAHolidayCountOnlyOnceTheTeacherSaysSo() {
    Response saved = day(HOLIDAY).send("lessons", "Trip");
    assertThat(URLDecoder.decode(saved.header("Set-Cookie"), UTF_8))
        .contains("still get the day off on Thu 11 Feb");
    assertThat(rows("cardinality(despite_closures)", "timetable_change")).containsExactly("0");

    day(HOLIDAY).send("despite", day(HOLIDAY).despiteBox()).succeeded();
    day(HOLIDAY).send("bring", "Lunch").succeeded();

    assertThat(rows("cardinality(despite_closures), bring", "timetable_change"))
        .containsExactly("1|Lunch");
  }

  @Test
  void copyingAnEarlierWeekProposesItsLessonsButNotItsDueThingsOrDaysOff() {
    usual().send("lessons_1", "A1", "lessons_2", "A2", "lessons_4", "A4").succeeded();
    GridPage.day(teacher, school, "1-A", "2027-01-25")
        .form()
        .send(
            "lesson1_2027-01-25",
            "B1",
            "bring_2027-01-25",
            "Kit",
            "due_2027-01-25",
            "Essay",
            "off_2027-01-26",
            "true",
            "lesson1_2027-01-28",
            "B4")
        .succeeded();
    day("2027-02-08").send("notes", "Assembly").succeeded();
    assertThat(day("2027-02-08").html()).contains("<option value=\"2027-01-25\"");

    String copy = teacher.get(page("week?class=1-A&week=2027-02-08&from=2027-01-25")).succeeded();
    assertThat(days()).hasSize(4);
    GridPage.in(teacher, copy, "").send().succeeded();

    assertThat(days())
        .filteredOn(day -> day.startsWith("02-"))
        .containsExactly("02-08|B1|Kit||null|Assembly|f");
  }

  @Test
  void twoColleaguesWhoChangeDifferentCellsBothGetTheirWay() {
    GridPage mine = day(WEDNESDAY);
    GridPage.day(console.hire(TEACHER, school), school, "1-A", WEDNESDAY)
        .send("lesson1", "Art")
        .succeeded();

    Response refused = mine.send("bring", "Kit");

    assertThat(refused.refusal()).isEqualTo("CONFLICT");
    GridPage.in(teacher, refused.body(), WEDNESDAY).send().succeeded();
    assertThat(days()).containsExactly("01-20|Art|Kit||null||f");
  }

  @Test
  void ofFiftySavingOneWeekOneDoes() {
    for (GridPage grid : List.of(usual(), day(WEDNESDAY))) {
      String field = grid.day().isEmpty() ? "bring_3" : "bring_" + WEDNESDAY;
      assertOnlyOneWins(
          TEACHER,
          "CONFLICT",
          (user, n) ->
              new PageForm(user, grid.form().action(), grid.form().fields())
                  .send(field, "Kit " + n));
      db.sql("DELETE FROM timetable_day WHERE school_id = ?", school.value());
    }
  }

  @Test
  void savesAreUndoneFromTheLastAndNeverUnderAColleaguesLaterOne() {
    day(WEDNESDAY).send("lesson1", "Art").succeeded();
    PageForm first = undo();
    day(WEDNESDAY).send("lesson1", "PE").succeeded();

    assertThat(first.send().body()).contains("saved again since");
    PageForm second = undo();
    second.send().succeeded();
    second.send().succeeded();

    assertThat(days()).containsExactly("01-20|Art|||null||f");
    undo().send().succeeded();
    assertThat(days()).isEmpty();
    assertThat(day(WEDNESDAY).html()).doesNotContain("Undo that");
  }

  @Test
  void thePageHasTheClasssNoticesOfTheWeekAndItsQuestions() {
    notice("Trip", "class:1-A", "first", "2027-01-22");
    notice("Fees", "", "due", "2027-01-21");
    notice("Next week", "", "first", "2027-01-25");
    notice("Theirs", "class:1-B", "first", "2027-01-22");
    db.sql(
        """
        SET session_replication_role = replica;
        INSERT INTO message SELECT ?, gen_random_uuid(), name, '', '2027-01-19', 'Pool in ' || name, '', '{}', true
        FROM unnest('{1-A,1-B}'::text[]) name
        """,
        school.value());

    assertThat(day(WEDNESDAY).html())
        .contains(">Trip<", ">Fees<", "Pool in 1-A", "notices/new?class=1-A")
        .doesNotContain(">Next week<", ">Theirs<", "Pool in 1-B");
  }

  private void notice(String title, String audience, String dayField, String day) {
    teacher
        .post(
            page("notices/new"), "key", title, "title", title, "audience", audience, dayField, day)
        .succeeded();
  }

  private GridPage usual() {
    return GridPage.usualWeek(teacher, school, "1-A");
  }

  private GridPage day(String date) {
    return GridPage.day(teacher, school, "1-A", date);
  }

  private PageForm undo() {
    return PageForm.in(teacher, day(WEDNESDAY).html(), "save");
  }

  private List<String> days() {
    return rows(
            "to_char(day, 'MM-DD'), replace(lessons, chr(10), '/'), bring, due, ends, notes, no_school",
            "timetable_change")
        .stream()
        .sorted()
        .toList();
  }
}
