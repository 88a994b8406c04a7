package org.asunani.staff.question;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.asunani.staff.MailFixture;
import org.asunani.staff.base.write.Role;
import org.junit.jupiter.api.Test;

class QuestionNewsTest extends MailFixture {
  @Test
  void teachersAreMailedOnceAWeekOnASchoolMorningWhileQuestionsWait() {
    console.hire(Role.TEACHER, north.school);
    ask();
    ask();
    assertThat(mailAt("01-19T21:00")).isEmpty();
    assertThat(mailAt("01-20T06:00")).isEmpty();

    List<String> mails = mailAt("01-20T07:00");
    assertThat(mails).hasSize(1);
    assertThat(mails.get(0)).contains("2 (1-A: 2)").doesNotContain("Secret");
    assertThat(linkIn(mails.get(0))).isEqualTo("/schools/north/questions");

    db.sql("UPDATE message SET handled = true");
    assertThat(mailAt("01-20T12:00")).isEmpty();
    ask();
    assertThat(mailAt("01-21T12:00")).as("the list was emptied and filled again").isEmpty();

    db.sql(
        """
        INSERT INTO closure (id, first_day, last_day, reason, created_at)
        VALUES (gen_random_uuid(), '2027-01-25', '2027-02-01', 'Break', now())
        """);
    assertThat(mailAt("01-27T12:00")).isEmpty();
    assertThat(mailAt("02-01T12:00")).isEmpty();
    assertThat(mailAt("02-02T07:00")).singleElement().asString().contains("1 (1-A: 1)");
  }

  private void ask() {
    db.sql(
        "INSERT INTO message VALUES ('north', gen_random_uuid(), '1-A', '', ?::timestamptz, 'Secret', 'Secret', '{}', true)",
        clock.instant().toString());
  }

  private List<String> mailAt(String time) {
    clock.set("2027-" + time + ":00+09:00");
    sweep(env);
    return server.takeMails();
  }
}
