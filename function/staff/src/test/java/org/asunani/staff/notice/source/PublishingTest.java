package org.asunani.staff.notice.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.asunani.testing.TestFeed.event;

import java.util.List;
import java.util.stream.Stream;
import org.asunani.school.SchoolId;
import org.asunani.staff.FeedFixture;
import org.asunani.staff.Importing;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestFeed;
import org.junit.jupiter.api.Test;

class PublishingTest extends FeedFixture {
  private static final String ALL = ConsolePaths.PUBLISHING;

  private final SchoolId south = console.addSchool("south", "1-A");
  private final ConsoleUser admin = console.as(TestConsole.FIRST_ADMIN);

  private String page() {
    return admin.get(ALL + "/one?of=City").succeeded();
  }

  private Response change(String action, String... fields) {
    String shown = field(page(), "shown");
    String[] named = {
      "of", "City", action.matches("/undo|/remove|/revise") ? "began_from" : "shown", shown
    };
    return admin.post(
        ALL + action, Stream.concat(Stream.of(named), Stream.of(fields)).toArray(String[]::new));
  }

  private Response notice(String title, String field, String value) {
    return admin.post(ALL + "/new?kind=notice", "source", "City", "title", title, field, value);
  }

  private Response file(String csv) {
    return admin.upload(
        ALL + "/new?kind=file",
        "menu.csv",
        csv.getBytes(UTF_8),
        "source",
        "City",
        "everywhere",
        "true");
  }

  private Response revise(byte[] csv, String removal) {
    String[] fields = {"of", "City", "began_from", field(page(), "shown"), "removal", removal};
    return admin.upload(ALL + "/revise", "menu.csv", csv, fields);
  }

  private void subscribe() {
    admin
        .post(ALL + "/new?kind=address", "source", "City", "url", feed.url(), "everywhere", "true")
        .succeeded();
  }

  @Test
  void aNoticeReachesAllSchoolsAndThoseAddedLaterAndIsRevisedUndoneAndRemoved() {
    notice("Closed for snow", "everywhere", "true").succeeded();
    assertThat(shown(south)).containsExactly("Closed for snow");
    assertThat(teacher.get("/schools/north/import").body()).contains("City", "From the board");
    assertThat(teacher.get("/schools/north/notices").body()).contains("City (the board)");
    String stale = field(page(), "shown");

    change("/revise", "title", "Open at ten").succeeded();
    SchoolId later = console.addSchool("west");
    assertThat(admin.get(ALL).body()).contains("2 of 3");
    sweep();
    assertThat(List.of(shown(north), shown(later))).containsOnly(List.of("Open at ten"));
    assertThat(admin.post(ALL + "/undo", "of", "City", "began_from", stale).refusal())
        .isEqualTo("CONFLICT");

    change("/undo").succeeded();
    assertThat(List.of(shown(north), shown(later))).containsOnly(List.of("Closed for snow"));

    change("/remove").succeeded();
    sweep();
    assertThat(List.of(shown(north), shown(south), shown(later))).containsOnly(List.of());
    assertThat(db.sql("SELECT name FROM notice_source")).isEmpty();
  }

  @Test
  void aSchoolsOwnNoticesOutlastAPublicationWithTheirKeys() {
    importAtNorth("key,title\n1,Ours\n2,Same\n", new NoticeImport.Target.Unsaid());

    file("key,title\n1,Theirs\n2,Same\n").succeeded();
    assertThat(shown(north)).containsExactlyInAnyOrder("Ours", "Theirs", "Same");
    byte[] revised = "key,title\n1,Theirs\n2,Mended\n".getBytes(UTF_8);
    admin
        .upload(
            ALL + "/revise",
            "menu.csv",
            revised,
            "of",
            "City",
            "began_from",
            field(page(), "shown"))
        .succeeded();
    change("/remove").succeeded();
    sweep();

    assertThat(shown(north)).containsExactlyInAnyOrder("Ours", "Same");
  }

  @Test
  void aSchoolsImportOrUndoLeavesTheBoardsSourceAlone() {
    file("date,title\n2027-03-01,Curry\n2027-03-02,Udon\n").succeeded();
    String ours = "date,title\n2027-03-01,Curry\n2027-03-09,Trip\n";

    assertThatThrownBy(() -> importAtNorth(ours, new NoticeImport.Target.Named("City")))
        .hasMessageContaining("only an admin");
    assertThatThrownBy(() -> Importing.undo(console, north, "City"))
        .hasMessageContaining("only an admin");
    importAtNorth(ours, new NoticeImport.Target.Unsaid());

    assertThat(shown(north)).containsExactly("03-01 Curry", "03-02 Udon", "03-09 Trip");
  }

  private void importAtNorth(String csv, NoticeImport.Target target) {
    Importing.file(console, north, "ours.csv", csv, target);
  }

  @Test
  void onlyTheChosenSchoolsHaveIt() {
    assertThat(notice("Road works", "everywhere", "false").body()).contains("tick the schools");
    notice("Road works", "school", "north").succeeded();
    sweep();
    assertThat(List.of(shown(north), shown(south)))
        .containsExactly(List.of("Road works"), List.of());

    change("/schools", "school", "south").succeeded();
    assertThat(List.of(shown(north), shown(south)))
        .containsExactly(List.of(), List.of("Road works"));

    change("/schools", "everywhere", "true").succeeded();
    assertThat(List.of(shown(north), shown(south))).containsOnly(List.of("Road works"));
  }

  @Test
  void aFileIsRevisedAndASchoolWithoutAYearGroupHasTheRest() {
    file("date,title,class\n2027-03-01,Curry,\n2027-03-02,Exam,2\n").succeeded();
    assertThat(shown(north)).containsExactly("03-01 Curry", "03-02 Exam");
    assertThat(shown(south)).containsExactly("03-01 Curry");
    assertThat(page()).contains("School south: Notices left out");

    byte[] revised = "date,title\n2027-03-01,Udon\n".getBytes(UTF_8);
    assertThat(revise(revised, "false").body())
        .contains("notices: 2, schools: 2", "name=\"removal\"", "/new?kind=file");
    assertThat(shown(north)).containsExactly("03-01 Curry", "03-02 Exam");
    revise(revised, "true").succeeded();

    assertThat(List.of(shown(north), shown(south))).containsOnly(List.of("03-01 Udon"));
    assertThat(page()).contains("2 of 2");
  }

  @Test
  void personalDetailsNeedTheAdminsWord() {
    assertThat(notice("Call 090-1234-5678", "everywhere", "true").body()).contains("tick the box");
    assertThat(shown(north)).isEmpty();

    admin
        .post(
            ALL + "/new",
            "source",
            "City",
            "title",
            "Call 090-1234-5678",
            "everywhere",
            "true",
            "personal",
            "true")
        .succeeded();

    assertThat(shown(north)).hasSize(1);
  }

  @Test
  void aSchoolKeepsItsOwnSourceOfThatNameAndCannotRemoveTheBoards() {
    feed.publish(RACE);
    teacher.post("/schools/north/import/subscribe", "name", "City", "url", feed.url()).succeeded();

    notice("Snow", "everywhere", "true").succeeded();

    assertThat(shown(north)).containsExactly("03-01 Race", "Snow");
    Importing.remove(console, north, "City");
    assertThat(shown(north)).containsExactly("Snow");
    assertThatThrownBy(() -> Importing.remove(console, north, "City"))
        .hasMessageContaining("only an admin");
  }

  @Test
  void anAddressIsFetchedOnceForAllAndAnUndoHolds() {
    feed.publish(RACE, TRIP);
    subscribe();
    feed.publish(event("race", "20270308", "Race"), TRIP);

    sweep();
    assertThat(feed.requests()).isEqualTo(2);
    assertThat(List.of(shown(north), shown(south)))
        .containsOnly(List.of("03-02 Trip", "03-08 Race"));
    assertThat(page()).doesNotContain(TestFeed.SECRET);

    change("/undo").succeeded();
    List<String> versions = db.sql("SELECT content_version::text FROM school ORDER BY school_id");
    sweep();
    assertThat(List.of(shown(north), shown(south)))
        .containsOnly(List.of("03-01 Race", "03-02 Trip"));
    assertThat(db.sql("SELECT content_version::text FROM school ORDER BY school_id"))
        .isEqualTo(versions);
  }

  @Test
  void whatWaitsIsMailedToTheAdminOnceAndAcceptedOnce() {
    feed.publish(RACE, TRIP, PLAY);
    subscribe();
    feed.publish(PLAY);
    sweep();
    sweep();
    assertThat(shown(south)).hasSize(3);
    assertThat(mail.takeMails()).singleElement().asString().startsWith(TestConsole.FIRST_ADMIN);

    change("/accept", "seen", field(page(), "seen"), "removal", "true").succeeded();

    assertThat(List.of(shown(north), shown(south))).containsOnly(List.of("03-03 Play"));
  }

  @Test
  void aCorrectionOfOneDayNeedsNoTick() {
    file("date,title\n2027-03-01,Curry\n2027-03-02,Rice\n").succeeded();

    revise("date,title\n2027-03-01,Curry\n2027-03-02,Udon\n".getBytes(UTF_8), "false").succeeded();

    assertThat(shown(south)).containsExactly("03-01 Curry", "03-02 Udon");
  }

  @Test
  void aStalePageNeitherReplacesANewAddressNorEndsANewerUndo() {
    feed.publish(RACE);
    subscribe();
    String stale = field(page(), "followed");
    change("/follow", "followed", stale, "url", feed.url() + "?new").succeeded();
    assertThat(change("/follow", "followed", stale, "url", feed.url()).refusal())
        .isEqualTo("CONFLICT");
    assertThat(db.sql("SELECT address FROM feed")).containsExactly(feed.url() + "?new");

    String beforeUndo = field(page(), "followed");
    change("/undo").succeeded();
    assertThat(change("/follow", "followed", beforeUndo).refusal()).isEqualTo("CONFLICT");
    assertThat(shown(south)).isEmpty();
  }
}
