package org.asunani.staff.notice.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.asunani.testing.TestFeed.event;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.asunani.staff.FeedFixture;
import org.asunani.staff.base.fetch.SourceHosts;
import org.asunani.testbed.Login;
import org.asunani.testing.AtOnce;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.TestFeed;
import org.junit.jupiter.api.Test;

class SubscriptionsTest extends FeedFixture {
  private static final String PAGE = "/schools/north/import";
  private static final String WEEKLY = event("club", "20270104", "Club") + "RRULE:FREQ=WEEKLY\r\n";
  private static final String ROWS = "SELECT xmin::text FROM notice ORDER BY key";
  private static final String VERSION = "SELECT content_version::text FROM school";

  private Response subscribe(String name, String url) {
    return teacher.post(PAGE + "/subscribe", "name", name, "url", url, "audience", "1-A");
  }

  private void subscribeTo(String... events) {
    feed.publish(events);
    subscribe("Class", feed.url()).succeeded();
  }

  private String page() {
    return teacher.get(PAGE).succeeded();
  }

  private Response undo() {
    return teacher.post(PAGE + "/undo", "of", "Class", "began_from", field(page(), "began_from"));
  }

  private Refresh.Result readNow() {
    return console
        .database()
        .read(north, tx -> Refresh.begin(tx, Source.ownedBy(tx, north).get(0)))
        .read(SourceHosts.from(env), clock.instant());
  }

  @Test
  void theNoticesFollowTheCalendarForTheChosenClass() {
    subscribeTo(RACE, TRIP, PLAY);
    feed.publish(event("race", "20270308", "Race"), PLAY);

    sweep();

    assertThat(shown(north)).containsExactly("03-03 Play", "03-08 Race");
    assertThat(db.sql("SELECT DISTINCT class_name FROM notice")).containsExactly("1-A");
    assertThat(page()).contains("Last read");
  }

  @Test
  void aSheetIsReadAgainInTheWayThatWasChosen() {
    feed.answer(200, "when,dish\n2027-03-01,Rice\n2027-03-01,Soup\n");
    assertThat(subscribe("Lunch", feed.url()).body())
        .contains("when, dish")
        .doesNotContain(TestFeed.SECRET);
    teacher
        .post(
            PAGE + "/subscribe",
            "name",
            "Lunch",
            "url",
            feed.url(),
            "title",
            "dish",
            "date",
            "when",
            "merge",
            "true",
            "heading",
            "Lunch")
        .succeeded();
    feed.answer(200, "when,dish\n2027-03-01,Bread\n2027-03-01,Soup\n");

    sweep();

    assertThat(shown(north)).singleElement().asString().contains("03-01 Lunch: Bread", "Soup");
  }

  @Test
  void aNewStampOrOrderWritesNothingButASeriesMovesOnWithTheDays() {
    subscribeTo(RACE, WEEKLY);
    List<String> rows = db.sql(ROWS);
    List<String> version = db.sql(VERSION);
    List<String> lastDay = db.sql("SELECT max(first_day) + 7 FROM notice");
    feed.publish(WEEKLY, RACE);

    assertThat(sweepAfter(Duration.ofMinutes(30)).feedsRead()).isOne();
    assertThat(db.sql(ROWS)).isEqualTo(rows);
    assertThat(db.sql(VERSION)).isEqualTo(version);

    sweepAfter(Duration.ofDays(7));
    assertThat(db.sql("SELECT max(first_day) FROM notice")).isEqualTo(lastDay);
  }

  @Test
  void anUndoHoldsThroughTheWeeksUntilTheFeedChanges() {
    subscribeTo(RACE, TRIP, WEEKLY);
    feed.publish(RACE, WEEKLY);
    sweep();

    undo().succeeded();
    sweep();
    sweepAfter(Duration.ofDays(8));
    assertThat(shown(north)).contains("03-02 Trip");
    assertThat(page()).contains("was undone");
    String earlierUndo = field(page(), "followed");

    feed.publish(RACE, PLAY, WEEKLY);
    sweep();
    assertThat(shown(north)).contains("03-03 Play").doesNotContain("03-02 Trip");

    undo().succeeded();
    assertThat(teacher.post(PAGE + "/follow", "of", "Class", "followed", earlierUndo).refusal())
        .isEqualTo("CONFLICT");
    assertThat(shown(north)).doesNotContain("03-03 Play");
    teacher
        .post(PAGE + "/follow", "of", "Class", "followed", field(page(), "followed"))
        .succeeded();
    assertThat(shown(north)).contains("03-03 Play");
    assertThat(page()).doesNotContain("was undone");
  }

  @Test
  void aSignInPageChangesNothingAndIsMailedOnceIfItLasts() {
    subscribeTo(RACE, TRIP);
    feed.answer(500, "");
    sweep();
    assertThat(page()).contains("HTTP 500");
    feed.publish(RACE, TRIP);
    sweepAfter(Duration.ofMinutes(20));
    assertThat(page()).doesNotContain("has failed");
    assertThat(mail.takeMails()).isEmpty();

    feed.answer(200, "<html><body>Sign in</body></html>");
    IntStream.range(0, 9).forEach(n -> sweep());

    assertThat(shown(north)).containsExactly("03-01 Race", "03-02 Trip");
    assertThat(page()).contains("sign-in page");
    assertThat(teacher.get("/schools/north/notices").body()).contains("needs a look");
    assertThat(mail.takeMails())
        .singleElement()
        .asString()
        .contains("teacher@example.org", "\"Class\" cannot be read")
        .doesNotContain(TestFeed.SECRET);
  }

  @Test
  void aVersionThatRemovesMostWaitsAndOnlyWhatWasShownIsAccepted() {
    subscribeTo(RACE, TRIP, PLAY);
    feed.publish(PLAY);
    sweep();
    String shownEarlier = field(page(), "seen");
    feed.publish();
    sweep();
    assertThat(shown(north)).hasSize(3);
    assertThat(mail.takeMails()).singleElement().asString().contains("would remove most");

    assertThat(acceptRemoval(shownEarlier).refusal()).isEqualTo("CONFLICT");
    acceptRemoval(field(page(), "seen")).succeeded();
    sweep();

    assertThat(shown(north)).isEmpty();
    assertThat(page()).doesNotContain("waits for you");
  }

  private Response acceptRemoval(String seen) {
    return teacher.post(PAGE + "/accept", "of", "Class", "seen", seen, "removal", "true");
  }

  @Test
  void daysThatHavePassedGoWithoutAsking() {
    subscribeTo(event("a", "20261201", "A"), event("b", "20261202", "B"), RACE);
    feed.publish(RACE);

    sweep();

    assertThat(shown(north)).containsExactly("03-01 Race");
  }

  @Test
  void personalDetailsWaitAloneAndOnceAcceptedMayMove() {
    subscribeTo(RACE, TRIP);
    String phone = "Trip: call 090-1234-5678";
    feed.publish(
        RACE,
        event("trip", "20270302", phone),
        PLAY,
        event("x", "20270304", "Visit 080-2222-3333"));
    sweep();
    sweep();
    assertThat(shown(north)).containsExactly("03-01 Race", "03-02 Trip", "03-03 Play");
    assertThat(mail.takeMails()).singleElement().asString().doesNotContain("1234");

    String page = page();
    teacher
        .post(
            PAGE + "/accept",
            "of",
            "Class",
            "seen",
            field(page, "seen"),
            "mark",
            field(page, "mark"))
        .succeeded();
    assertThat(shown(north)).containsExactly("03-01 Race", "03-02 " + phone, "03-03 Play");

    feed.publish(RACE, event("trip", "20270309", phone), PLAY);
    sweep();
    assertThat(shown(north)).contains("03-09 " + phone);
    assertThat(db.sql("SELECT id FROM feed WHERE waiting IS NOT NULL")).isEmpty();
  }

  @Test
  void ofTwoRefreshesTheLaterReadingStandsWhicheverIsStoredLast() {
    subscribeTo(RACE, TRIP);
    feed.publish(event("race", "20270308", "Race"), TRIP);
    Refresh.Result earlier = readNow();
    feed.publish(event("race", "20270315", "Race"), TRIP);
    Refresh.Result later = readNow();

    console.arrange(later.write());
    console.arrange(earlier.write());

    assertThat(shown(north)).containsExactly("03-02 Trip", "03-15 Race");
  }

  @Test
  void refreshesThatRaceMakeOneVersion() {
    subscribeTo(RACE);
    feed.publish(RACE, TRIP);

    List<Integer> statuses =
        AtOnce.results(8, n -> teacher.post(PAGE + "/refresh", "of", "Class").status());

    assertThat(statuses).containsOnly(303);
    assertThat(shown(north)).containsExactly("03-01 Race", "03-02 Trip");
    assertThat(db.number("SELECT count(*) FROM source_version")).isEqualTo(2);
  }

  @Test
  void aRefreshUnderWayDoesNotBringBackWhatWasUnsubscribed() {
    subscribeTo(RACE);
    Refresh.Result late = readNow();
    teacher
        .post(PAGE + "/remove", "of", "Class", "began_from", field(page(), "began_from"))
        .succeeded();

    console.database().maintain(north, tx -> late.store(tx, clock.instant()));

    assertThat(shown(north)).isEmpty();
    assertThat(db.sql("SELECT id FROM feed")).isEmpty();
  }

  @Test
  void anAddressIsSubscribedToOnceAndOnlyIfItCanBeRead() {
    assertThat(subscribe("Class", feed.url()).body()).contains("HTTP 404");
    assertThat(db.sql("SELECT name FROM notice_source")).isEmpty();
    subscribeTo();

    assertThat(subscribe("Class", feed.url() + "?2").refusal()).isEqualTo("DUPLICATE");
    assertThat(subscribe("Again", feed.url()).refusal()).isEqualTo("DUPLICATE");
    assertThat(db.sql("SELECT name FROM notice_source")).containsExactly("Class");
  }

  @Test
  void theAddressIsOnNoPageInNoTrailAndClosedToTheStudentRole() throws Exception {
    subscribeTo(RACE);

    assertThat(page()).contains("127.0.0.1/…").doesNotContain(TestFeed.SECRET);
    assertThat(db.sql("SELECT detail FROM audit_event").toString())
        .contains("Class")
        .doesNotContain(TestFeed.SECRET);
    try (var student = db.connect(Login.STUDENT);
        var statement = student.createStatement()) {
      assertThatThrownBy(() -> statement.execute("SELECT address FROM feed"))
          .hasMessageContaining("permission denied");
    }
  }

  @Test
  void noTransactionIsOpenWhileAServerIsWaitedFor() {
    List<Long> open = new CopyOnWriteArrayList<>();
    feed.answer(
        exchange -> {
          open.add(
              db.number(
                  "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND state LIKE 'idle in%'"));
          TestFeed.send(exchange, 200, TestFeed.calendar(0, RACE));
        });

    subscribe("Class", feed.url()).succeeded();
    sweep();

    assertThat(open).containsExactly(0L, 0L);
  }

  /** Sweeps every five minutes until the feed is asked, for at most three hours. */
  private int minutesToNextTry() {
    int before = feed.requests();
    int minutes = 0;
    while (feed.requests() == before && minutes < 180) {
      sweep();
      minutes += 5;
    }
    return minutes;
  }

  @Test
  void aFailingFeedIsTriedLessOftenUntilATeacherAsksOrItIsRead() {
    subscribeTo(RACE);
    feed.answer(429, "");
    sweep();
    assertThat(page()).containsPattern("tried again after [^.]*20:25");
    assertThat(IntStream.range(0, 4).map(n -> minutesToNextTry())).containsExactly(20, 40, 80, 120);

    teacher.post(PAGE + "/refresh", "of", "Class").succeeded();
    assertThat(page()).containsPattern("failed since [^.]*20:05");
    feed.publish(RACE);
    assertThat(minutesToNextTry()).isEqualTo(20);
    assertThat(page()).doesNotContain("tried again after");

    feed.answer(500, "");
    assertThat(IntStream.range(0, 2).map(n -> minutesToNextTry())).containsExactly(5, 20);
  }

  @Test
  void retryAfterIsHonouredWithinTheBounds() {
    subscribeTo(RACE);
    List<Integer> waits = new ArrayList<>();
    for (String asked :
        List.of("Tue, 19 Jan 2027 11:45:00 GMT", "3600", "99999999999", "-1", "?")) {
      feed.answer(
          exchange -> {
            exchange.getResponseHeaders().add("Retry-After", asked);
            TestFeed.send(exchange, 429, "");
          });
      teacher.post(PAGE + "/refresh", "of", "Class").succeeded();
      waits.add(minutesToNextTry());
    }

    assertThat(waits).containsExactly(45, 60, 120, 20, 20);
  }

  @Test
  void aStalePageDoesNotReplaceAColleaguesNewAddress() {
    subscribeTo(RACE);
    String stale = field(page(), "followed");
    teacher
        .post(PAGE + "/follow", "of", "Class", "followed", stale, "url", feed.url() + "?new")
        .succeeded();

    Response late =
        teacher.post(PAGE + "/follow", "of", "Class", "followed", stale, "url", feed.url());

    assertThat(late.refusal()).isEqualTo("CONFLICT");
    assertThat(db.sql("SELECT address FROM feed")).containsExactly(feed.url() + "?new");
  }

  @Test
  void aRowWithoutAKeyStaysAsItWasWhileItsNewWordingWaits() {
    String rest = "date,title,class\n2027-03-01,Race,\n2027-03-03,Play,\n2027-03-04,Exam,\n";
    feed.answer(200, rest + "2027-03-02,Trip,1-a\n2027-03-02,Swim,2-A\n");
    teacher.post(PAGE + "/subscribe", "name", "Class", "url", feed.url()).succeeded();
    feed.answer(200, rest + "2027-03-02,Trip 090-1234-5678,1-a\n");
    sweep();
    sweep();
    assertThat(shown(north)).hasSize(4).contains("03-02 Trip");

    String page = page();
    teacher
        .post(
            PAGE + "/accept",
            "of",
            "Class",
            "seen",
            field(page, "seen"),
            "mark",
            field(page, "mark"))
        .succeeded();

    assertThat(shown(north)).hasSize(4).contains("03-02 Trip 090-1234-5678");
  }

  @Test
  void aCalendarThatWasImportedIsNotDoubledAndItsSourceMayTakeTheAddress() {
    importCalendar("Events", RACE, TRIP);
    feed.publish(RACE, TRIP, PLAY);

    assertThat(teacher.post(PAGE + "/subscribe", "name", "Live", "url", feed.url()).body())
        .contains("mostly repeats", "Events", "Keep both");
    assertThat(shown(north)).hasSize(2);
    teacher
        .post(PAGE + "/subscribe", "name", "Live", "url", feed.url(), "repeat", "replace")
        .succeeded();

    assertThat(shown(north)).containsExactly("03-01 Race", "03-02 Trip", "03-03 Play");
    assertThat(db.sql("SELECT name FROM notice_source JOIN feed USING (id)"))
        .containsExactly("Events");
  }

  @Test
  void anImportAndASubscriptionThatRepeatsItMayBothBeKept() {
    importCalendar("Events", RACE, TRIP);
    feed.publish(RACE, TRIP);

    teacher
        .post(PAGE + "/subscribe", "name", "Live", "url", feed.url(), "repeat", "both")
        .succeeded();

    assertThat(db.sql("SELECT name FROM notice_source"))
        .containsExactlyInAnyOrder("Events", "Live");
  }
}
