package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.notice.Notice;
import org.asunani.staff.Importing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TiesTest extends NoticesBase {
  private static final String APPEARS = "shown_from AT TIME ZONE 'Asia/Tokyo'";

  private final Notice exam = notice("exam", "Room 1", "2027-03-01");

  @Test
  void aCorrectionAppearsWithItsOriginalWheneverThatIs() {
    publish("trip", "from", "2027-01-26T08:00").succeeded();
    assertThat(teacher.get(page("notices/new?corrects=trip")).body()).contains("2027-01-26T08:00");

    publish("fix", "corrects", "trip").succeeded();
    assertThat(rows(APPEARS, "notice")).containsOnly("2027-01-26 08:00:00");

    edit("trip", "from", "2027-01-28T08:00").succeeded();
    assertThat(rows(APPEARS, "notice")).containsOnly("2027-01-28 08:00:00");

    edit("trip").succeeded();
    assertThat(rows("shown_from IS NULL", "notice")).containsOnly("t");
  }

  @ParameterizedTest
  @ValueSource(strings = {"trip", "fix", "fix-again"})
  void withdrawingOrRestoringAnyOfThemTakesTheOthersAlong(String key) {
    publish("other").succeeded();
    publish("trip").succeeded();
    publish("fix", "corrects", "trip").succeeded();
    publish("fix-again", "corrects", "fix").succeeded();
    assertThat(teacher.post(page("notices/withdraw/check"), "key", key).succeeded())
        .contains("Withdraw 3", "Goes with one that you chose");
    assertThat(teacher.get(page("notices/read?key=" + key)).succeeded())
        .contains("<h2>trip", "<h2>fix<", "<h2>fix-again", "Corrected");

    clear("withdraw", "", "key", key).succeeded();
    assertThat(standing()).containsExactly("other");

    clear("restore", "", "key", key).succeeded();
    assertThat(standing()).hasSize(4);
  }

  @Test
  void extendingTheOriginalOrEndingTheCorrectionMovesTheLastDayOfBoth() {
    publish("trip", "until", "2027-01-25").succeeded();
    publish("fix", "corrects", "trip").succeeded();
    assertThat(rows("shown_until", "notice")).containsOnly("2027-01-25");

    edit("trip", "until", "2027-02-25").succeeded();
    assertThat(rows("shown_until", "notice")).containsOnly("2027-02-25");

    edit("fix", "corrects", "trip", "until", "2027-01-18").succeeded();
    assertThat(rows("shown_until", "notice")).containsOnly("2027-01-18");

    edit("trip").succeeded();
    assertThat(rows("shown_until IS NULL", "notice")).containsOnly("t");
  }

  @Test
  void aPostponementIsShownUntilItsNewDay() {
    publish("trip", "until", "2027-01-25").succeeded();

    publish("fix", "corrects", "trip", "first", "2027-02-03").succeeded();

    assertThat(rows("shown_until", "notice")).containsOnly("2027-02-03");
  }

  @Test
  void aNoticeThatAColleagueHasWithdrawnCannotBeCorrected() {
    publish("trip").succeeded();
    console.arrange(Notices.withdraw(school, "trip"));

    assertThat(publish("fix", "corrects", "trip").body()).contains("ended or been withdrawn");
    assertThat(standing()).isEmpty();
  }

  @Test
  void aCorrectionGoesWhenASourceDropsItsOriginalAndReturnsWithIt() {
    nextVersion(exam, notice("trip", "At nine", "2027-02-01"));
    publish("fix", "corrects", "trip").succeeded();

    nextVersion(exam);
    assertThat(standing()).containsExactly("exam");

    Importing.undo(console, school, "plan");
    assertThat(standing()).containsExactly("exam", "fix", "trip");
  }

  @Test
  void undoBringsBothBackWhenOneVersionChangedTheOriginalAndDroppedItsCorrection() {
    nextVersion(notice("fix", "At ten", "2027-02-01"), notice("trip", "At nine", "2027-02-01"));
    edit("fix", "body", "At ten", "first", "2027-02-01", "corrects", "trip").succeeded();
    nextVersion(notice("trip", "At eight", "2027-02-01"));

    Importing.undo(console, school, "plan");

    assertThat(standing()).containsExactly("fix", "trip");
  }

  @Test
  void noSourceBringsBackAnOriginalWhoseCorrectionWasWithdrawn() {
    nextVersion(notice("trip", "At nine", "2027-02-01"));
    publish("fix", "corrects", "trip").succeeded();
    clear("withdraw", "", "key", "fix").succeeded();

    nextVersion(exam, notice("trip", "At nine sharp", "2027-02-01"));

    assertThat(standing()).containsExactly("exam");
  }
}
