package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.staff.base.write.Role.TEACHER;

import com.google.common.collect.ObjectArrays;
import java.nio.charset.Charset;
import org.asunani.staff.SchoolPagesBase;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.junit.jupiter.api.Test;

class NoticePagesTest extends SchoolPagesBase {
  @Test
  void aNoticeIsStoredAsItWasTypedAndAudited() {
    publish("old", "title", "Trip", "until", "2027-01-25").succeeded();
    publish(
            "fix",
            "title",
            " Trip moved ",
            "body",
            "Bring\r\n<b>lunch</b>",
            "audience",
            "year:1",
            "first",
            "2027-01-26",
            "from",
            "2027-01-20T08:00",
            "until",
            "2027-01-26",
            "pinned",
            "true",
            "corrects",
            "old")
        .succeeded();

    assertThat(
            rows(
                "title, body, year_group, last_day, shown_from AT TIME ZONE 'UTC', pinned, corrects",
                "notice"))
        .contains("Trip moved|Bring\n<b>lunch</b>|1|2027-01-26|2027-01-19 23:00:00|t|old");
    assertThat(rows("action, detail", "audit_event")).contains("notice.published|fix");
    assertThat(teacher.get(page("notices?q=LUNCH")).succeeded())
        .contains("&lt;b&gt;lunch", "Scheduled")
        .containsOnlyOnce("<article");
  }

  @Test
  void aRefusedFormNamesEveryFaultAndKeepsWhatWasTyped() {
    Response refused = publish("k", "title", " ", "body", "Long text", "first", "0027-01-20");

    assertThat(refused.status()).isEqualTo(400);
    assertThat(refused.body()).contains("href=\"#title\"", "href=\"#first\"", "Long text");
    assertThat(publish("k", "title", "x", "audience", "class:9-Z").body()).contains("9-Z");
    assertThat(publish("k", "title", "x", "until", "2027-01-18").body()).contains("never be shown");
    assertThat(publish("k", "title", "x", "first", "2027-01-22", "last", "2027-01-21").body())
        .contains("before the first");
    assertThat(rows("key", "notice")).isEmpty();
  }

  @Test
  void personalDetailsArePublishedOnlyOnceTheTeacherHasSaidSo() {
    db.sql("INSERT INTO masked_name VALUES (?, '山田花子')", school.value());
    String[] notice = {"title", "欠席", "body", "山田花子さん 090-1234-5678"};

    assertThat(publish("k", notice).body()).contains("personal details: 山田花子", "090-1234-5678");
    assertThat(rows("key", "notice")).isEmpty();

    publish("k", with(notice, "personal", "true")).succeeded();
    edit(teacher, beganFrom("k"), with(notice, "pinned", "true")).succeeded();
    assertThat(rows("pinned", "notice")).containsExactly("t");
  }

  @Test
  void theSecondOfTwoEditorsSeesTheFirstOnesTextAndKeepsTheirOwn() {
    publish("k", "title", "Trip").succeeded();
    String opened = beganFrom("k");
    edit(teacher, opened, "title", "Trip at nine").succeeded();

    // A slip in the form must not cost it the knowledge of what it began from.
    Response slip = edit(teacher, opened, "title", "");
    Response second = edit(teacher, field(slip.body(), "began_from"), "title", "Trip by bus");

    assertThat(second.refusal()).isEqualTo("CONFLICT");
    assertThat(second.body()).contains("<h3>Trip at nine", "value=\"Trip by bus\"");
    assertThat(rows("title", "notice")).containsExactly("Trip at nine");
    edit(teacher, field(second.body(), "began_from"), "title", "Bus at nine").succeeded();
  }

  @Test
  void aCorrectionOutlastsWhatItCorrectsAndMakesNoCircle() {
    publish("k", "title", "Trip").succeeded();

    assertThat(publish("fix", "title", "x", "corrects", "k", "until", "2027-02-01").body())
        .contains("must be shown for as long");
    publish("fix", "title", "x", "corrects", "k").succeeded();
    assertThat(edit(teacher, beganFrom("k"), "title", "Trip", "corrects", "fix").body())
        .contains("cannot correct itself");
  }

  @Test
  void anotherSchoolsNoticeIsNotFound() {
    publish("k", "title", "Theirs").succeeded();
    String began = beganFrom("k");
    moveToANewSchool();

    assertThat(teacher.get(page("notices/edit?key=k")).status()).isEqualTo(404);
    assertThat(edit(teacher, began, "title", "Ours").status()).isEqualTo(404);
    assertThat(teacher.post(page("notices/withdraw"), "key", "k").status()).isEqualTo(404);
    assertThat(publish("fix", "title", "x", "corrects", "k").body()).contains("no such notice");
    assertThat(teacher.get(page("notices/new?corrects=k")).body()).doesNotContain("Theirs");
  }

  @Test
  void ofFiftyRacingForAPlansLastPlaceOneGetsIt() {
    db.sql("UPDATE school SET plan = 'basic' WHERE school_id = ?", school.value());
    db.sql(
        """
        INSERT INTO notice (school_id, key, title, body, updated_at)
        SELECT ?, n, 'Notice', '', now() FROM generate_series(1, 199) n
        """,
        school.value());

    assertOnlyOneWins(
        TEACHER,
        "PLAN_LIMIT_EXCEEDED",
        (user, n) -> user.post(page("notices/new"), "key", "k" + n, "title", "Last"));

    assertThat(rows("count(*)", "notice")).containsExactly("200");
    assertThat(publish("k", "title", "x").body()).contains("Limit reached: 200/200.");
    assertThat(teacher.get(page("notices?page=7")).body())
        .contains("page=6")
        .doesNotContain("page=8");
  }

  @Test
  void ofFiftyRacingToPublishEditOrWithdrawOneNoticeOneDoes() {
    assertOnlyOneWins(
        TEACHER,
        "DUPLICATE",
        (user, n) -> user.post(page("notices/new"), "key", "k", "title", "x"));
    String began = beganFrom("k");
    assertOnlyOneWins(TEACHER, "CONFLICT", (user, n) -> edit(user, began, "title", "Edit " + n));
    assertOnlyOneWins(
        TEACHER, "CONFLICT", (user, n) -> user.post(page("notices/withdraw"), "key", "k"));

    assertThat(rows("revision", "notice")).containsExactly("3");
    assertThat(edit(teacher, beganFrom("k"), "title", "Back").body()).contains("been withdrawn");
  }

  @Test
  void aFileIsImportedInOneWriteAndOnlyAsItWasPreviewed() {
    byte[] file =
        """
        学校給食の献立表です
        いつ,りょうり
        2/3/2027,①ごはん
        2/3/2027,みそしる
        """
            .getBytes(Charset.forName("windows-31j"));
    String asked = teacher.upload(page("import"), "menu.csv", file).body();
    assertThat(asked).contains("href=\"#title\"", "value=\"=りょうり\"");

    String[] choices = {
      "name",
      "menu.csv",
      "content",
      field(asked, "content"),
      "title",
      "=りょうり",
      "date",
      "=いつ",
      "merge",
      "true"
    };
    assertThat(teacher.post(page("import"), choices).body()).contains("href=\"#order\"");
    String preview = teacher.post(page("import"), with(choices, "order", "mdy")).succeeded();
    assertThat(preview).contains("①ごはん、みそしる", "Wed 3 Feb 2027");

    String[] confirmed = with(choices, "import", field(preview, "import"));
    assertThat(teacher.post(page("import"), with(confirmed, "order", "dmy")).body())
        .contains("Check it again");
    assertThat(rows("key", "notice")).isEmpty();

    teacher.post(page("import"), with(confirmed, "order", "mdy")).succeeded();
    assertThat(rows("title, first_day", "notice")).containsExactly("①ごはん、みそしる|2027-02-03");
    assertThat(rows("action", "audit_event")).containsOnlyOnce("import.imported");
  }

  @Test
  void aFileThatCannotBeOpenedLeadsBackToTheFirstStep() {
    Response refused = teacher.upload(page("import"), "big.csv", new byte[11 << 20]);

    assertThat(refused.status()).isEqualTo(413);
    assertThat(refused.body()).contains("larger than 10 MB", "type=\"file\"");
  }

  private Response publish(String key, String... fields) {
    return teacher.post(page("notices/new"), with(fields, "key", key));
  }

  private Response edit(ConsoleUser user, String beganFrom, String... fields) {
    return user.post(page("notices/edit"), with(fields, "key", "k", "began_from", beganFrom));
  }

  private String beganFrom(String key) {
    return field(teacher.get(page("notices/edit?key=" + key)).succeeded(), "began_from");
  }

  private static String[] with(String[] fields, String... more) {
    return ObjectArrays.concat(fields, more, String.class);
  }
}
