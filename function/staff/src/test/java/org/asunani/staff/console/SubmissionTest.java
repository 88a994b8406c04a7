package org.asunani.staff.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.asunani.school.SchoolId;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.base.write.Role;
import org.asunani.testing.AtOnce;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.junit.jupiter.api.Test;

class SubmissionTest extends ConsoleFixture {
  private static final String LINKS = "/schools/north/links";

  private final SchoolId north = console.addSchool("north", "1-A", "1-B");
  private final ConsoleUser teacher = console.hire(Role.TEACHER, north);
  private final String token = Submission.newToken();

  @Test
  void thirtyRacingTapsMakeOneWriteAndAllSeeItsResult() {
    long events = auditEvents();

    List<Response> replies = AtOnce.results(30, n -> publish("Trip"));

    assertThat(replies)
        .allSatisfy(
            reply -> {
              assertThat(reply.header("Location")).isEqualTo("/schools/north/notices");
              assertThat(reply.header("Set-Cookie")).contains("Trip");
            });
    assertThat(auditEvents()).isEqualTo(events + 1);
    assertThat(db.sql("SELECT cardinality(latest) FROM write_rate")).containsExactly("1");
    assertThat(db.sql("SELECT form_receipt::text FROM form_receipt"))
        .singleElement()
        .asString()
        .doesNotContain("Trip", token);
  }

  @Test
  void aDoubleTapOrAReloadShowsTheOneLinkAgainThoughItsCodeIsNotStored() {
    List<String> codes = AtOnce.results(10, n -> code(makeLink("1-A")));

    assertThat(codes).containsOnly(code(makeLink("1-A")));
    assertThat(db.sql("SELECT class_name FROM class_link")).containsExactly("1-A");
    assertThat(db.sql("SELECT outcome IS NULL FROM form_receipt")).containsExactly("t");

    db.sql("UPDATE class_link SET revoked_at = created_at");
    assertThat(makeLink("1-A").refusal()).isEqualTo("CONFLICT");
  }

  @Test
  void aChangedFormAColleaguesFormAndAPostWithNoTokenAreEachNew() {
    ConsoleUser colleague = console.hire(Role.TEACHER, north);

    assertThat(
            Stream.of(
                    makeLink("1-A"),
                    makeLink("1-B"),
                    colleague.post(LINKS + "/new", "once", token, "class", "1-A"),
                    teacher.post(LINKS + "/new", "class", "1-A"),
                    teacher.post(LINKS + "/new", "class", "1-A"))
                .map(SubmissionTest::code))
        .doesNotHaveDuplicates();
  }

  @Test
  void aRefusedWriteLeavesTheFormFreeToBeSentAgain() {
    assertThat(makeLink("2-A").status()).isGreaterThanOrEqualTo(400);
    db.sql("INSERT INTO school_class (school_id, name) VALUES ('north', '2-A')");

    makeLink("2-A").succeeded();

    assertThat(db.sql("SELECT class_name FROM class_link")).containsExactly("2-A");
  }

  @Test
  void aRepeatOfAWriteWhoseReplyWasLostIsToldThatItWasSaved() {
    publish("Trip").succeeded();
    db.sql("UPDATE form_receipt SET outcome = NULL");

    assertThat(publish("Trip").header("Set-Cookie")).contains("sent+before");
  }

  @Test
  void oldReceiptsAreSwept() {
    makeLink("1-A").succeeded();
    clock.advance(Duration.ofDays(61));
    publish("Trip").succeeded();

    sweep();

    assertThat(db.number("SELECT count(*) FROM form_receipt")).isOne();
    assertThat(makeLink("1-A").refusal()).isEqualTo("DUPLICATE");
  }

  private Response publish(String title) {
    return teacher.post("/schools/north/notices/new", "once", token, "key", "k", "title", title);
  }

  private Response makeLink(String className) {
    return teacher.post(LINKS + "/new", "once", token, "class", className);
  }

  private static String code(Response sheet) {
    return Pattern.compile("[0-9A-Z]{4}(-[0-9A-Z]{4}){3}")
        .matcher(sheet.succeeded())
        .results()
        .findFirst()
        .orElseThrow()
        .group();
  }
}
