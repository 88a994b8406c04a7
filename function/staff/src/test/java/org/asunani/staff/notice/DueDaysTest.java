package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.junit.jupiter.api.Test;

class DueDaysTest extends NoticesBase {
  @Test
  void aTypedDueDayIsListedAndComesBackInTheFormAndInACorrection() {
    publish("fee", "due", "2027-02-03");

    assertThat(teacher.get(page("notices?month=2027-02")).succeeded()).contains("Due ", "fee");
    for (String form : List.of("notices/edit?key=fee", "notices/new?corrects=fee")) {
      assertThat(teacher.get(page(form)).succeeded())
          .containsPattern("name=\"due\"[^>]*2027-02-03");
    }
  }

  @Test
  void neitherANoticeNorItsCorrectionIsTakenDownBeforeItIsDue() {
    assertThat(publish("early", "due", "2027-01-25", "until", "2027-01-22").body())
        .contains("before it is due");

    publish("fee", "due", "2027-01-22", "until", "2027-01-22");
    publish("later", "due", "2027-01-29", "corrects", "fee");
    assertThat(edit("fee", "due", "2027-01-22", "until", "2027-01-25").body())
        .contains("before it is due");
    assertThat(stored("shown_until")).containsExactly("2027-01-29", "2027-01-29");
  }

  @Test
  void aSourceThatPutsOffADueDayOutlastsATeachersLastDay() {
    nextVersion(due("2027-01-22"));
    edit("fee", "due", "2027-01-22", "until", "2027-01-23");
    nextVersion(due("2027-01-29"));

    assertThat(stored("due || coalesce(shown_until::text, '')")).containsExactly("2027-01-29");
  }

  @Test
  void aDueDayThatBothChangeIsAConflictWhichTheSourceLeads() {
    nextVersion(due("2027-01-22"));
    edit("fee", "due", "2027-01-25");
    nextVersion(due("2027-01-22"));
    assertThat(stored("due")).containsExactly("2027-01-25");

    nextVersion(due("2027-01-29"));
    assertThat(stored("due || coalesce(overtaken, '')"))
        .containsExactly("2027-01-29", "2027-01-25edit");
  }

  @Test
  void aListOfHomeworkTellsItsRowsApartByTheirDueDays() {
    nextVersion(homework("ドリル", "2027-01-18"));
    nextVersion(homework("ドリル", "2027-01-25"));

    assertThat(stored("due || ' ' || (withdrawn_at IS NULL)"))
        .containsExactlyInAnyOrder("2027-01-18 false", "2027-01-25 true");
  }

  @Test
  void anErasedRowStaysAwayWhenItIsRewordedButKeepsItsDueDay() {
    nextVersion(homework("山田さんの作文", "2027-01-25"));
    List<String> keys = standing();
    console.arrange(BulkAction.WITHDRAW.of(school, store -> keys));
    console.arrange(BulkAction.ERASE.of(school, store -> keys));

    nextVersion(homework("山田さんの作文（再提出）", "2027-01-25"));

    assertThat(standing()).isEmpty();
  }

  @Test
  void anErasedRowsTextStaysErasedWhenItsDueDayIsFirstRead() {
    nextVersion(NoticeContent.of("fee", "").notice("fee"));
    List<String> keys = standing();
    console.arrange(BulkAction.WITHDRAW.of(school, store -> keys));
    console.arrange(BulkAction.ERASE.of(school, store -> keys));

    nextVersion(due("2027-01-25"));

    assertThat(stored("title")).isEmpty();
  }

  /** With a key as a file without keys gives it. */
  private static Notice homework(String title, String day) {
    String key = "file-%016x".formatted((title + day).hashCode());
    return NoticeContent.of(title, "").dueOn(LocalDate.parse(day)).notice(key);
  }

  private static Notice due(String day) {
    return NoticeContent.of("fee", "").dueOn(LocalDate.parse(day)).notice("fee");
  }

  private List<String> stored(String column) {
    return db.sql(
        "SELECT (" + column + ")::text FROM notice WHERE school_id = ? ORDER BY key",
        school.value());
  }
}
