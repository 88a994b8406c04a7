package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.asunani.notice.Notice;
import org.asunani.staff.Importing;
import org.asunani.staff.console.Submission;
import org.asunani.testing.ConsoleUser.Response;
import org.junit.jupiter.api.Test;

class NoticeListPagesTest extends NoticesBase {
  @Test
  void noticesAreFoundByMonthDayClassAndSource() {
    nextVersion(notice("concert", "", "2026-11-03"), notice("exam", "", "2026-12-01"));
    publish("camp", "first", "2026-10-30", "last", "2026-11-02", "audience", "class:1-A")
        .succeeded();
    publish("undated", "audience", "year:1").succeeded();

    assertThat(listed("month=2026-11")).containsExactly("camp", "concert");
    assertThat(listed("day=2026-11-01")).containsExactly("camp");
    assertThat(listed("day=2026-11-03&last=2027-01-19"))
        .containsExactly("concert", "exam", "undated");
    assertThat(listed("last=2026-11-02")).containsExactly("camp");
    assertThat(listed("for=class:1-A")).containsExactly("camp");
    assertThat(listed("for=school&month=2026-11")).containsExactly("concert");
    assertThat(listed("source=" + rows("id", "notice_source").get(0)))
        .containsExactlyInAnyOrder("concert", "exam");
    assertThat(listed("source=hand")).containsExactlyInAnyOrder("camp", "undated");
    assertThat(teacher.get(page("notices?q=exam")).body()).contains("From: plan", "Day has passed");
    assertThat(teacher.get(page("notices?month=soon")).status()).isEqualTo(400);
  }

  @Test
  void aSearchNeedsAllItsWordsInAnyOrderAndTakesThemAsTheyAre() {
    publish("避難訓練", "body", "体育館に集合 ＰＥ 100%").succeeded();
    publish("集会", "body", "体育館に集合 1000").succeeded();

    assertThat(listed("q=避難訓練%E3%80%80体育館")).containsExactly("避難訓練");
    assertThat(listed("q=pe+集合")).containsExactly("避難訓練");
    assertThat(listed("q=100%25")).containsExactly("避難訓練");
    assertThat(listed("q=避難訓練+校庭")).isEmpty();
  }

  @Test
  void lastTermsNoticesAreWithdrawnInOneWriteAndComeBackInAnother() {
    addDated(500, "2026-11-10");
    publish("now", "first", "2027-01-25").succeeded();
    String term = "?day=2026-09-01&last=2026-12-31";

    Response done = clear("withdraw", term, "all", "true");

    assertThat(done.header("Location")).isEqualTo(page("notices" + term));
    assertThat(standing()).containsExactly("now");
    assertThat(rows("action", "audit_event")).containsOnlyOnce("notice.withdrawn");

    clear("restore", "?past=yes", "key", "1", "key", "2").succeeded();
    assertThat(standing()).containsExactly("1", "2", "now");
  }

  @Test
  void whatAColleagueAddedMeanwhileIsShownBeforeItIsWithdrawnAndASecondTapIsHarmless() {
    publish("mine").succeeded();
    String check = teacher.post(page("notices/withdraw/check"), "all", "true").succeeded();
    publish("theirs").succeeded();

    Response refused = confirmAll(check);
    assertThat(refused.refusal()).isEqualTo("CONFLICT");
    assertThat(refused.body()).contains("theirs", "Withdraw 2");
    assertThat(standing()).hasSize(2);

    confirmAll(refused.body()).succeeded();
    publish("later").succeeded();
    assertThat(confirmAll(refused.body()).header("Set-Cookie")).contains("withdrawn%3A+2");
    assertThat(standing()).containsExactly("later");
  }

  @Test
  void aWithdrawnNoticeIsReadWholeAndErasedFromEverywhere() {
    Notice exam = notice("exam", "Room 1", "2027-03-01");
    Notice secret = notice("slip", "Hanako is in hospital", "2027-02-01");
    nextVersion(secret);
    nextVersion(secret, exam);
    publish("fix", "corrects", "slip").succeeded();
    db.sql(
        """
        SET session_replication_role = replica;
        INSERT INTO message VALUES
          (?, gen_random_uuid(), '1-A', '', '2027-01-19', 'Who?', 'Hanako', '{exam,slip}', false),
          (?, gen_random_uuid(), '1-A', '', '2027-01-19', 'Where?', 'Room 1', '{exam}', false)
        """,
        school.value(),
        school.value());
    assertThat(teacher.post(page("notices/erase"), "key", "slip").refusal()).isEqualTo("CONFLICT");
    clear("withdraw", "", "key", "slip").succeeded();
    assertThat(teacher.get(page("notices/read?key=slip")).succeeded())
        .contains("<p class=\"lines\">Hanako is in hospital");

    clear("erase", "", "key", "slip").succeeded();
    nextVersion(secret, exam, notice("new", "", "2027-03-02"));
    Importing.undo(console, school, "plan");

    assertThat(standing()).containsExactly("exam");
    assertThat(rows("answer", "message")).containsExactlyInAnyOrder("…", "Room 1");
    for (String table : List.of("notice", "source_item", "source_notice", "audit_event")) {
      assertThat(rows(table + "::text", table))
          .isNotEmpty()
          .noneMatch(row -> row.contains("Hanako"));
    }
    assertThat(teacher.get(page("notices/read?key=slip")).status()).isEqualTo(404);
  }

  @Test
  void daysThatHavePassedDoNotCountAgainstThePlanButRestoringNeedsRoom() {
    db.sql("UPDATE school SET plan = 'basic' WHERE school_id = ?", school.value());
    publish("first").succeeded();
    clear("withdraw", "", "key", "first").succeeded();
    addDated(200, "2027-01-19");

    assertThat(publish("today", "first", "2027-01-19").refusal()).isEqualTo("PLAN_LIMIT_EXCEEDED");
    assertThat(clear("restore", "", "key", "first").refusal()).isEqualTo("PLAN_LIMIT_EXCEEDED");
    nextVersion(notice("yesterday", "", "2027-01-18"));

    assertThat(teacher.get(page("notices?q=yesterday")).body()).contains("200 of 200", "Found: 1");
  }

  @Test
  void daysThatHavePassedAreBoundedAllTheSame() {
    addDated(20_000, "2026-11-10");

    assertThat(publish("one-more").body()).contains("Withdraw old ones first");
    clear("withdraw", "?month=2026-11", "all", "true").succeeded();
    publish("one-more").succeeded();
    clear("erase", "?past=yes", "all", "true").succeeded();
    assertThat(rows("key", "notice")).containsExactly("one-more");
  }

  @Test
  void anotherSchoolsNoticeIsNeitherReadNorCleared() {
    publish("theirs").succeeded();
    moveToANewSchool();

    assertThat(teacher.get(page("notices/read?key=theirs")).status()).isEqualTo(404);
    assertThat(teacher.post(page("notices/erase"), "key", "theirs").status()).isEqualTo(404);
  }

  private Response confirmAll(String check) {
    return teacher.post(
        page("notices/withdraw"),
        "all",
        "true",
        "began_from",
        field(check, "began_from"),
        Submission.TOKEN,
        field(check, Submission.TOKEN));
  }

  private void addDated(int count, String day) {
    db.sql(
        """
        INSERT INTO notice (school_id, key, title, body, first_day, last_day, updated_at)
        SELECT ?, n, 'Notice', '', ?::date, ?::date, now() FROM generate_series(1, ?) n
        """,
        school.value(),
        day,
        day,
        count);
  }

  private List<String> listed(String query) {
    return Pattern.compile("<h2><a [^>]*>([^<]*)")
        .matcher(teacher.get(page("notices?" + query)).succeeded())
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
