package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.asunani.testbed.StudentClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A class's notice is for one school year's class, which its writer can choose. */
class NoticeYearsTest extends NoticeLifeFixture {
  private static final String THIS_YEAR = "2026-04-01";
  private static final String HOMEWORK = "date,class,title\n2027-04-08,1-A,Homework\n";

  private void writeForBothYears() {
    travelTo("2027-03-15");
    north.write("Homework", "audience", "1-A", "first", "2027-04-08", "school_year", THIS_YEAR);
    north.write("Welcome", "audience", "1-A", "first", "2027-04-09");
  }

  /** Makes next year's link, and then goes on to April. */
  private List<String> shownToNextYears(School school) {
    StudentClient student = school.link("1-A", "--next-year");
    travelTo("2027-04-06");
    return school.shownTo(student, "1-A");
  }

  @Test
  void springHomeworkIsForTheClassThatGotItAndAnAprilNoticeForTheNext() {
    writeForBothYears();

    assertThat(north.notice("Welcome").text()).contains("Nobody sees it now", "2027");
    assertThat(north.shownTo("1-A")).containsExactly("04-08 Homework");
    assertThat(shownToNextYears(north)).containsExactly("04-09 Welcome");
  }

  @Test
  void lastYearsNoticesDoNotReachThisYearsClassWhetherOrNotTheYearWasStarted() {
    writeForBothYears();
    north.write("Duty", "audience", "All of year 1");
    north.write("Uniform");
    StudentClient next = north.link("1-A", "--next-year");

    travelTo("2027-04-01");
    assertThat(north.shownTo(next, "1-A")).containsExactlyInAnyOrder("04-09 Welcome", "Uniform");

    run("school", "new-year", "north");
    assertThat(north.shownTo(next, "1-A")).containsExactlyInAnyOrder("04-09 Welcome", "Uniform");
  }

  @Test
  void editingOrCorrectingANoticeKeepsTheYearThatWasChosen() {
    writeForBothYears();

    north.edit("Homework", "first", "2027-04-07");
    north.correct("Homework", "body", "Page 3");

    assertThat(north.shownTo("1-A"))
        .containsExactlyInAnyOrder("04-07 Homework", "04-07 Correction: Homework: Page 3");
    assertThat(shownToNextYears(north)).containsExactly("04-09 Welcome");
  }

  @Test
  void theImportCommandTakesTheYear() {
    travelTo("2027-03-15");

    run("notice", "import", "north", file("work.csv", HOMEWORK), "--school-year", "2026");
    run("notice", "import", "north", file("april.csv", "date,class,title\n2027-04-09,1-A,Welcome"));

    assertThat(north.shownTo("1-A")).containsExactly("04-08 Homework");
    assertThat(shownToNextYears(north)).containsExactly("04-09 Welcome");
  }

  @Test
  void theYearThatWasChosenInAPreviewHoldsForTheFilesNextVersion() {
    travelTo("2027-03-15");
    north
        .preview("work.csv", HOMEWORK)
        .fill("school_year", THIS_YEAR)
        .press("Update")
        .press("Import them");
    assertThat(north.shownTo("1-A")).containsExactly("04-08 Homework");

    north.importNextVersion("work.csv", HOMEWORK + "2027-03-19,1-A,Diary");
    assertThat(north.shownTo("1-A")).containsExactly("03-19 Diary", "04-08 Homework");

    north.importNextVersion(
        "work.csv", HOMEWORK.replace("04-08", "04-09") + "2027-03-19,1-A,Diary");
    assertThat(north.shownTo("1-A")).containsExactly("03-19 Diary", "04-09 Homework");
    assertThat(shownToNextYears(north)).isEmpty();
  }

  @Test
  void theYearThatATeacherGaveAnImportedRowOutlastsAChangeOfItsText() {
    travelTo("2027-03-15");
    String row = "key,date,class,title,body\nw,2027-04-08,1-A,Homework,Page ";
    north.importFile("work.csv", row + 3);
    north.edit("Homework", "school_year", THIS_YEAR);

    north.importNextVersion("work.csv", row + 4);

    assertThat(north.shownTo("1-A")).containsExactly("04-08 Homework: Page 4");
    assertThat(shownToNextYears(north)).isEmpty();
  }

  @Test
  void aNoticesYearSurvivesExportAndImport() {
    writeForBothYears();
    north.write("Lockers", "audience", "1-A", "school_year", "2027-04-01");

    School copy = copyOf(north, "copy");

    assertThat(copy.shownTo("1-A")).containsExactly("04-08 Homework");
    assertThat(shownToNextYears(copy)).containsExactlyInAnyOrder("04-09 Welcome", "Lockers");
  }

  @ParameterizedTest
  @ValueSource(strings = {"03-20", "04-05"})
  void noticesStayWithTheirClassesWhenTheYearsEndMoves(String yearEnd) {
    writeForBothYears();
    String duty = "key,class,title,body\nd,1-A,Duty,";
    north.importFile("duty.csv", duty + "Sweep");
    assertThat(north.shownTo("1-A")).hasSize(2);

    run("school", "set", "north", "--year-end", yearEnd);
    north.importNextVersion("duty.csv", duty + "Mop");

    assertThat(north.shownTo("1-A")).containsExactlyInAnyOrder("04-08 Homework", "Duty: Mop");
    assertThat(shownToNextYears(north)).containsExactly("04-09 Welcome");
  }

  @ParameterizedTest
  @ValueSource(strings = {"03-20", "04-05"})
  void anImportedRowKeepsItsChosenYearThroughAMovedYearEndAndAnUndo(String yearEnd) {
    travelTo("2027-03-15");
    String row = "key,date,class,title,body\nw,2027-04-08,1-A,Homework,Page ";
    for (int page : List.of(3, 4)) {
      run(
          "notice",
          "import",
          "north",
          file("work.csv", row + page),
          "--source",
          "Work",
          "--school-year",
          "2026");
    }

    run("school", "set", "north", "--year-end", yearEnd);
    north.source("Work").press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly("04-08 Homework: Page 3");
  }
}
