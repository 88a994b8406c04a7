package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.testing.TestFeed.event;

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

  private List<String> newAfter(Runnable change) {
    Instant visit = deployment.clock.instant();
    deployment.clock.advance(Duration.ofHours(7));
    change.run();
    return north.read("1-A", "/api/digest", "recent").stream()
        .filter(it -> Instant.parse(it.get("updated").getAsString()).isAfter(visit))
        .map(it -> it.get("title").getAsString())
        .toList();
  }
}
