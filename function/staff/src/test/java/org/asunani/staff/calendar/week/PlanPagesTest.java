package org.asunani.staff.calendar.week;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.asunani.staff.SchoolPagesBase;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.GridPage;
import org.asunani.testing.PageForm;
import org.junit.jupiter.api.Test;

/** It is the evening of Tuesday 19 January 2027. */
class PlanPagesTest extends SchoolPagesBase {
  private static final String FIRST =
      """
      あおぞら 第29号
      教材費は2月5日(金)に引き落とします。
      \t1/25(月)\t1/26(火)\t1/27(水)\t1/30(土)
      1\t国語\t数学\t英語\t学活
      2\t理科\t社会\t体育\t
      提出物\t作文\t\t\t
      """;
  private static final String REVISED =
      """
      あおぞら 第29号（訂正）
      土曜授業はなくなりました。
      \t1/25(月)\t1/26(火)\t1/27(水)
      1\t国語\t美術\t英語
      2\t理科\t美術\t体育
      提出物\t\t作文\t
      """;

  @Test
  void nothingIsStoredUntilTheCheckedGridIsPublishedWithItsNotice() {
    String preview = paste(FIRST).succeeded();
    assertThat(days()).isEmpty();

    GridPage.in(teacher, preview, "2027-01-26").send("lesson2", "音楽").succeeded();

    assertThat(days()).containsExactly("25|国語/理科|作文", "26|数学/音楽|", "27|英語/体育|", "30|学活|");
    assertThat(rows("title, body, class_name, first_day, shown_until", "notice"))
        .containsExactly("あおぞら 第29号|教材費は2月5日(金)に引き落とします。|1-A|null|2027-02-05");
  }

  @Test
  void aRevisedPlanReplacesTheFirstAndOneStepUndoesIt() {
    publish(FIRST);
    List<String> first = days();

    publish(REVISED);

    assertThat(days()).containsExactly("25|国語/理科|", "26|美術/美術|作文", "27|英語/体育|");
    assertThat(published()).containsExactly("あおぞら 第29号（訂正）");
    undo();
    assertThat(days()).isEqualTo(first);
    assertThat(published()).containsExactly("あおぞら 第29号");
    undo();
    assertThat(days()).isEmpty();
    assertThat(published()).isEmpty();
  }

  @Test
  void aRevisionNamesTheDayThatItDropsAndItsNoticesAreAuditedAsNotices() {
    publish(FIRST);
    assertThat(paste(REVISED).succeeded()).contains("Sat 30 Jan 2027 was only in the earlier plan");

    publish(REVISED);
    undo();

    assertThat(rows("action", "audit_event"))
        .filteredOn(action -> action.matches("(notice|timetable).*"))
        .containsExactlyInAnyOrder(
            "timetable.day_changed",
            "notice.published",
            "timetable.day_changed",
            "notice.withdrawn",
            "notice.published",
            "timetable.day_restored",
            "notice.withdrawn",
            "notice.restored");
  }

  @Test
  void nextWeekInThePlanOfThisWeekKeepsItsNoticeUntilThen() {
    publish("あおぞら\n来週は三者面談です。\n\t1/20(水)\t1/21(木)\n1\t国語\t数学\n2\t理科\t社会\n");

    assertThat(rows("shown_until", "notice")).containsExactly("2027-01-31");
  }

  @Test
  void aRevisionWithoutItsOwnNoticeLeavesTheFirstOnes() {
    publish(FIRST);
    GridPage.in(teacher, paste(REVISED).succeeded(), "").send("with_notice", "false").succeeded();
    assertThat(published()).containsExactly("あおぞら 第29号");

    publish(REVISED);

    assertThat(published()).containsExactly("あおぞら 第29号（訂正）");
  }

  @Test
  void aPlanForTwoDaysChangesOnlyThoseAndADayChangedByHandIsKept() {
    publish(FIRST);
    publish("テストの予定\n筆記用具を忘れずに。\n\t1/25(月)\t1/26(火)\n1\t試験\t試験\n2\t試験\t自習\n");
    assertThat(days()).hasSize(4).contains("26|試験/自習|", "27|英語/体育|");
    assertThat(published()).hasSize(2);

    GridPage.day(teacher, school, "1-A", "2027-01-30").send("lesson2", "清掃").succeeded();
    publish(REVISED);

    assertThat(days()).contains("30|学活/清掃|");
  }

  @Test
  void aPlanForThreeOfFiveDaysIsNoRevision() {
    publish("\t1/25(月)\t1/26(火)\t1/27(水)\t1/28(木)\t1/29(金)\n1\ta\tb\tc\td\te\n2\tf\tg\th\ti\tj\n");
    publish(REVISED);

    assertThat(days()).contains("26|美術/美術|作文", "28|d/i|", "29|e/j|");
  }

  @Test
  void personalDetailsInTheProseAreReviewedAndARefusalKeepsTheWholePlan() {
    String preview = paste(FIRST.replace("教材費は", "連絡は 090-1234-5678 へ。教材費は")).succeeded();
    assertThat(preview).contains("looks like personal details: 090");

    Response refused = GridPage.in(teacher, preview, "").send();

    assertThat(refused.refusal()).isEqualTo("INVALID");
    assertThat(days()).isEmpty();
    GridPage.in(teacher, refused.body(), "").send("body", "集金は3月1日です。").succeeded();
    assertThat(days()).hasSize(4);
    assertThat(rows("body, shown_until", "notice")).containsExactly("集金は3月1日です。|2027-03-01");
  }

  @Test
  void aPupilWhoIsThankedIsAskedAboutThoughTheSchoolListsNoNames() {
    assertThat(paste(FIRST.replace("教材費は", "皆さん、お子さんとお母さんへ。避難くんれん、授業さんかん。")).body())
        .doesNotContain("personal details");
    assertThat(paste(FIRST.replace("教材費は", "指揮の山田さん、伴奏のマリアちゃん。")).body())
        .contains("personal details: 山田さん, マリアちゃん");
  }

  @Test
  void aSecondTapPublishesOnce() {
    GridPage grid = GridPage.in(teacher, paste(FIRST).succeeded(), "");
    grid.send().succeeded();
    grid.send().succeeded();

    assertThat(rows("number", "timetable_save")).hasSize(1);
    assertThat(published()).hasSize(1);
  }

  @Test
  void aPlanThatHasLessonsOnAHolidayAsks() {
    String preview = paste("\t2/10(水)\t2/11(木)\n1\t国語\t数学\n2\t理科\t社会\n").succeeded();
    assertThat(preview).contains("The plan has school on Thu 11 Feb 2027");

    GridPage.in(teacher, preview, "").send().succeeded();

    assertThat(rows("cardinality(despite_closures)", "timetable_change")).containsExactly("0", "0");
  }

  @Test
  void aTableOfWeekdaysIsOfferedForTheOpenWeekAndPastDaysStay() {
    String preview = paste("\t月\t火\t水\n1\t国語\t数学\t英語\n2\t理科\t社会\t体育\n").succeeded();
    assertThat(preview).contains("offered for the week of Mon 18 Jan");

    GridPage.in(teacher, preview, "").send().succeeded();

    assertThat(days()).containsExactly("19|数学/社会|", "20|英語/体育|");
    assertThat(rows("lessons", "timetable_day")).isEmpty();
  }

  @Test
  void aRefusedFileLeadsBackToTheWeekWithItsCause() {
    Response refused =
        teacher.upload(
            page("week/plan?class=1-A"),
            "plan.csv",
            ",1/25(火),1/26(水)\n1,a,b\n2,c,d".getBytes(UTF_8));

    assertThat(refused.refusal()).isEqualTo("INVALID");
    assertThat(refused.body()).contains("does not fall on the weekday", "1-A, week of Mon 18 Jan");
  }

  @Test
  void aPlanThatIsImportedReplacesTheFirstAndIsUndoneLikewise() {
    publish(FIRST);
    List<String> first = days();

    String preview =
        teacher
            .upload(page("timetable/import"), "plan.txt", ("1-A\n" + REVISED).getBytes(UTF_8))
            .succeeded();
    PageForm.in(teacher, preview, "content").send().succeeded();

    assertThat(days()).containsExactly("25|国語/理科|", "26|美術/美術|作文", "27|英語/体育|");
    undo();
    assertThat(days()).isEqualTo(first);
  }

  private Response paste(String text) {
    return teacher.post(page("week/plan?class=1-A"), "text", text);
  }

  private void publish(String text) {
    GridPage.in(teacher, paste(text).succeeded(), "").send().succeeded();
  }

  private void undo() {
    PageForm.open(teacher, page("week?class=1-A&week=2027-01-25"), "save").send().succeeded();
  }

  private List<String> published() {
    return db.sql(
        "SELECT title FROM notice WHERE school_id = ? AND withdrawn_at IS NULL", school.value());
  }

  private List<String> days() {
    return rows("to_char(day, 'DD'), replace(lessons, chr(10), '/'), due", "timetable_change")
        .stream()
        .sorted()
        .toList();
  }
}
