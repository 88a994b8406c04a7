package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.testing.TestFeed.event;

import com.google.gson.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the page marks as new: the notices that were updated after a family's last visit. */
class NewToFamiliesTest extends NoticeLifeFixture {
  private static final String MENU =
      "key,date,title,body\na,2027-01-21,Curry,wheat\nb,2027-01-22,Udon,";

  @Test
  void aNoticeIsNewOnceItIsPublishedWidenedOrEdited() {
    assertThat(newAfter(() -> north.write("Trip"))).containsExactly("Trip");
    assertThat(newAfter(() -> north.write("Choir", "audience", "1-B"))).isEmpty();
    assertThat(newAfter(() -> north.edit("Choir", "audience", "Whole school")))
        .containsExactly("Choir");
    assertThat(newAfter(() -> north.edit("Trip", "body", "Bring lunch"))).containsExactly("Trip");
    assertThat(newAfter(() -> north.edit("Trip", "body", "Bring lunch"))).isEmpty();
  }

  @Test
  void onlyTheRowsOfAFileThatChangedOrCameBackAreNew() {
    assertThat(newAfter(() -> north.importFile("menu.csv", MENU))).hasSize(2);
    assertThat(newAfter(() -> north.importNextVersion("menu.csv", MENU + "egg")))
        .containsExactly("Udon");
    String withoutUdon = MENU.substring(0, MENU.lastIndexOf('\n'));
    assertThat(newAfter(() -> north.importNextVersion("menu.csv", withoutUdon))).isEmpty();
    assertThat(newAfter(() -> north.importNextVersion("menu.csv", MENU + "egg")))
        .containsExactly("Udon");
  }

  @Test
  void aFeedThatIsReadAgainIsNewOnlyWhereItChanged() {
    String race = event("race", "20270301", "Race");
    feed.publish(race);
    assertThat(newAfter(north::subscribe)).containsExactly("Race");
    assertThat(newAfter(this::sweep)).isEmpty();
    feed.publish(race, event("relay", "20270302", "Relay"));
    assertThat(newAfter(this::sweep)).containsExactly("Relay");
  }

  @Test
  void theBoardsNoticeIsNewWhenItIsPublishedOrRevisedUnlessWithdrawn() {
    Tab draft =
        Tab.open(admin, "/admin/publishing")
            .follow("Write a notice")
            .fill("source", "City", "title", "Concert", "body", "City hall")
            .tick("All schools");
    assertThat(newAfter(() -> draft.press("Publish"))).containsExactly("Concert");
    assertThat(newAfter(() -> moveConcertTo("Arena"))).containsExactly("Concert");
    assertThat(newAfter(() -> north.withdraw("Concert"))).isEmpty();
    assertThat(newAfter(() -> moveConcertTo("Park"))).isEmpty();
  }

  @Test
  void aSourcesRevisionOfATeachersTextIsNewAndSoIsARestoredNotice() {
    north.importFile("menu.csv", MENU);
    north.edit("Udon", "title", "Hot udon");
    assertThat(newAfter(() -> north.importNextVersion("menu.csv", MENU + "egg")))
        .containsExactly("Udon");
    north.withdraw("Curry");
    Tab curry = north.open("notices?past=yes").in("article:has(h2:matches(^Curry$))", "");
    assertThat(newAfter(() -> curry.press("Restore"))).containsExactly("Curry");
  }

  @Test
  void theNewYearMakesNoStandingNoticeNewAndNoneOfLastYearsVisitsCount() {
    north.write("Uniform");
    travelTo("2027-03-30");
    Instant written = updated(north.read("1-A", "/api/digest", "recent").get(0));
    deployment.db.sql(
        "SELECT count_loads(school_id, id, '2027-03-30T07:00+09', 40) FROM class_link");
    assertThat(north.open("links").text()).contains("at least 40 times");

    travelTo("2027-04-01");
    run("school", "new-year", "north");

    assertThat(list(north.link("1-A"), "/api/digest", "recent"))
        .map(NewToFamiliesTest::updated)
        .containsExactly(written);
    assertThat(north.open("links").text()).doesNotContain("at least 40 times");
  }

  private void moveConcertTo(String place) {
    Tab.open(admin, BoardNoticesTest.PAGE).fill("body", place).press("Publish");
  }

  private static Instant updated(JsonObject notice) {
    return Instant.parse(notice.get("updated").getAsString());
  }

  private List<String> newAfter(Runnable change) {
    Instant visit = deployment.clock.instant();
    deployment.clock.advance(Duration.ofHours(7));
    change.run();
    return north.read("1-A", "/api/digest", "recent").stream()
        .filter(it -> updated(it).isAfter(visit))
        .map(it -> it.get("title").getAsString())
        .toList();
  }
}
