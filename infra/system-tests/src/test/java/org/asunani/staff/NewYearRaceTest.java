package org.asunani.staff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.testing.Questions.distinct;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.emulator.Script;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.notice.NoticeFile;
import org.asunani.staff.lifecycle.year.NewYear;
import org.asunani.staff.link.Links;
import org.asunani.staff.notice.source.NoticeImport;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.setup.ClassRenaming;
import org.asunani.testbed.ChatResult;
import org.asunani.testbed.Login;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.CommandRun;
import org.asunani.testing.Http;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDeployment;
import org.asunani.testing.TestFeed;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** The new year and a class's new name, against all that students and staff do meanwhile. */
class NewYearRaceTest {
  private static final String QUESTION = "When is the zoo trip?";

  @AutoClose static final TestDeployment deployment = new TestDeployment();
  @AutoClose static final TestFeed feed = new TestFeed();
  static final Env env =
      deployment.db.env(Login.STAFF).with(Setting.ASUNANI_SOURCE_HOSTS, feed.host());
  @AutoClose static final TestConsole console = new TestConsole(env, deployment.clock);

  private final TestDeployment.School school = deployment.newSchool().unhurried();
  private final SchoolId id = new SchoolId(school.id);

  @AfterEach
  void theBooksBalance() {
    deployment.model.reset();
    assertThat(deployment.miscounts()).isEmpty();
  }

  @RepeatedTest(4)
  void itLeavesNothingHalfDone() {
    // Dated, since an undated row that is imported after the start is the new class's.
    importAs("Plan", "zoo,Zoo trip,1-A,2027-03-03\n");
    feed.publish(TestFeed.event("race", "20270301", "Race"));
    command("source", "add", school.id, "Calendar", "--url", feed.url(), "--for", "1-A")
        .succeeded();
    feed.publish(
        TestFeed.event("race", "20270301", "Race"), TestFeed.event("play", "20270302", "Play"));
    StudentClient old = school.student("1-A");
    assertThat(old.ask(QUESTION).outcome()).isEqualTo("done");

    var questions = AtOnce.start(6, n -> old.ask(distinct("What is for lunch?")));
    var refresh = AtOnce.start(() -> command("source", "refresh", school.id, "Calendar"));
    var links = AtOnce.start(3, n -> console.arrange(Links.create(id, "1-A")));
    var starts = AtOnce.start(2, n -> outcome(() -> console.arrange(NewYear.start(id, it -> {}))));
    importAs("Plan", "zoo,Zoo trip,1-A,2027-03-03\nu,Uniform,,\nw,Welcome,1-A,2027-04-08\n");

    assertThat(AtOnce.results(starts)).containsExactlyInAnyOrder("done", "CONFLICT");
    assertThat(AtOnce.outcomes(questions).keySet()).isSubsetOf("done", "link_gone");
    assertThat(refresh.join())
        .matches(run -> run.status() == 0 || run.err().contains("has no address to read"));
    // A link was made either before the new year and ended by it, or after it and for it.
    for (Links.Issued issued : AtOnce.results(links)) {
      assertThat(
              deployment.db.sql(
                  "SELECT (revoked_at IS NULL) = (school_year = '2027-04-01') FROM class_link WHERE id = ?",
                  issued.link().id()))
          .containsExactly("t");
    }
    assertThat(rows("SELECT title FROM notice WHERE school_id = ? AND withdrawn_at IS NULL"))
        .containsExactlyInAnyOrder("Uniform", "Welcome");
    assertThat(rows("SELECT id FROM feed WHERE school_id = ?")).isEmpty();
    assertThat(rows("SELECT id FROM message WHERE school_id = ? AND unanswered AND NOT handled"))
        .isEmpty();
    assertThat(old.ask(QUESTION).outcome()).isEqualTo("link_gone");
  }

  @Test
  void onlyTheNewYearsLinksOpenTheNewClassOnAnyInstance() {
    importAs("Plan", "zoo,Zoo trip,1-A,\n");
    String oldCode = school.code("1-A");
    String aheadCode = console.arrange(Links.create(id, "1-A")).code().printed();
    deployment.db.sql(
        """
        UPDATE class_link SET school_year = '2027-04-01', starts_at = '2027-04-01 00:00+09',
          expires_at = '2028-04-01 00:00+09' WHERE school_id = ? AND school_year IS NOT NULL
        """,
        school.id);
    List<Integer> ports =
        List.of(deployment.student().port(), deployment.startInstance(it -> it).port());
    for (int port : ports) {
      assertThat(Http.search(StudentClient.of(port, oldCode), "zoo")).containsExactly("zoo");
      assertThat(Http.get(StudentClient.of(port, aheadCode), "/api/class").statusCode())
          .isNotEqualTo(200);
    }
    StudentClient old = StudentClient.of(ports.get(0), oldCode);
    assertThat(old.ask("What is for lunch?").outcome()).isEqualTo("done");

    ChatResult streamed = whileAnswering(old, () -> console.arrange(NewYear.start(id, it -> {})));
    importAs("New plan", "farm,Farm trip,1-A,\n");

    assertThat(streamed.outcome()).isEqualTo("done");
    assertThat(rows("SELECT handled FROM message WHERE school_id = ?")).containsExactly("t", "t");
    for (int port : ports) {
      for (String path : List.of("/api/class", "/api/notices", "/api/notices?q=farm")) {
        var refused = Http.get(StudentClient.of(port, oldCode), path);
        assertThat(refused.body()).as(path).contains("link_gone").doesNotContain("Farm");
      }
      assertThat(Http.search(StudentClient.of(port, aheadCode), "trip")).containsExactly("farm");
    }
  }

  @Test
  void aRememberedLinkAndAnAnswerInFlightFollowTheClassToItsNewName() {
    importAs("Plan", "zoo,Zoo trip,1-A,\n");
    StudentClient student = school.student("1-A");

    ChatResult streamed =
        whileAnswering(
            student,
            () -> {
              console.arrange(ClassRenaming.rename(id, "1-A", "1-Sakura"));
              console.arrange(Classes.add(id, "1-A"));
            });
    importAs("Other", "farm,Farm trip,1-A,\n");

    assertThat(streamed.outcome()).isEqualTo("done");
    assertThat(rows("SELECT class_name FROM message WHERE school_id = ?"))
        .containsExactly("1-Sakura");
    assertThat(Http.get(student, "/api/class").body()).contains("1-Sakura");
    assertThat(Http.search(student, "trip")).containsExactly("zoo");

    for (int round = 0; round < 4; round++) {
      var questions = AtOnce.start(2, n -> student.ask(QUESTION));
      String name = round == 0 ? "1-Sakura" : "name-" + round;
      console.arrange(ClassRenaming.rename(id, name, "name-" + (round + 1)));
      assertThat(AtOnce.outcomes(questions)).isEqualTo(Map.of("done", 2L));
    }
    assertThat(rows("SELECT class_name FROM message WHERE school_id = ?"))
        .hasSize(9)
        .doesNotContain("1-A");
  }

  private ChatResult whileAnswering(StudentClient student, Runnable change) {
    var called = new CountDownLatch(1);
    var changed = new CountDownLatch(1);
    deployment.model.script(
        call -> {
          called.countDown();
          return Script.start().await(changed).then(Script.quoting(call));
        });
    CompletableFuture<ChatResult> answer = AtOnce.start(() -> student.ask(QUESTION));
    assertThat(Uninterruptibles.awaitUninterruptibly(called, Duration.ofSeconds(30))).isTrue();
    change.run();
    changed.countDown();
    return answer.join();
  }

  private void importAs(String source, String rows) {
    byte[] csv = ("key,title,class,date\n" + rows).getBytes(UTF_8);
    var entries =
        NoticeFile.open("plan.csv", csv, ImportChoices.NONE)
            .entries(deployment.clock.instant().atZone(ZoneOffset.UTC));
    var target = new NoticeImport.Target.Named(source);
    console.arrange(
        new NoticeImport("plan.csv", ImportChoices.NONE, entries, target)
            .write(id, plan -> {}, offer -> false, tie -> false));
  }

  private List<String> rows(String query) {
    return deployment.db.sql(query, school.id);
  }

  private static CommandRun command(String... words) {
    return CommandRun.of(env, deployment.clock, words);
  }

  private static String outcome(Supplier<?> write) {
    try {
      var unused = write.get();
      return "done";
    } catch (Refusal refusal) {
      return refusal.code().name();
    }
  }
}
