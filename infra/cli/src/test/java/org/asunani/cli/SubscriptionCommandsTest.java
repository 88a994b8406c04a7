package org.asunani.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.testing.TestFeed.event;

import java.util.List;
import java.util.stream.Stream;
import org.asunani.school.SchoolId;
import org.asunani.staff.FeedFixture;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestFeed;
import org.junit.jupiter.api.Test;

class SubscriptionCommandsTest extends FeedFixture {
  private CommandRun source(String... words) {
    return CommandRun.of(
        env, clock, Stream.concat(Stream.of("source"), Stream.of(words)).toArray(String[]::new));
  }

  @Test
  void aSheetIsAddedWithTheImportsOptionsAndTheyAreRemembered() {
    feed.answer(200, "date,dish\n2027-03-01,Rice\n");
    assertThat(source("add", "north", "Lunch", "--url", feed.url()).err()).contains("--title");
    CommandRun added = source("add", "north", "Lunch", "--url", feed.url(), "--title", "dish");
    assertThat(added.succeeded() + added.err()).doesNotContain(TestFeed.SECRET);
    assertThat(source("add", "north", "Lunch", "--url", feed.url(), "--title", "dish").err())
        .contains("--replace");

    feed.answer(200, "date,dish\n2027-03-01,Bread\n");
    source("refresh", "north", "Lunch").succeeded();
    assertThat(shown(north)).containsExactly("03-01 Bread");

    feed.answer(404, "");
    assertThat(source("refresh", "north", "Lunch").status()).isOne();
    feed.answer(200, "date,dish\n2027-03-01,Udon\n");
    source("add", "north", "Lunch", "--url", feed.url() + "?new", "--replace").succeeded();
    assertThat(shown(north)).containsExactly("03-01 Udon");
  }

  @Test
  void whatWaitsNamesTheFlagThatAcceptsIt() {
    feed.publish(RACE, TRIP, PLAY);
    source("add", "north", "Class", "--url", feed.url()).succeeded();
    feed.publish(PLAY, event("call", "20270304", "Call 090-1234-5678"));

    assertThat(source("refresh", "north", "Class").err()).contains("--allow-removal");
    assertThat(shown(north)).hasSize(3);
    assertThat(source("refresh", "north", "Class", "--allow-removal").err())
        .contains("--allow-personal-details");
    assertThat(shown(north)).containsExactly("03-03 Play");
    source("refresh", "north", "Class", "--allow-personal-details").succeeded();
    assertThat(shown(north)).hasSize(2);
  }

  @Test
  void theBoardsSubscriptionIsAddedRefreshedUndoneAndRemovedForAll() {
    SchoolId south = console.addSchool("south");
    feed.publish(RACE);
    assertThat(source("add", "City", "--url", feed.url()).err()).contains("--all NAME");
    source("add", "--all", "City", "--url", feed.url()).succeeded();
    assertThat(source("list", "south").succeeded()).contains("City");

    feed.publish(RACE, TRIP);
    source("refresh", "north", "City").succeeded();
    assertThat(shown(south)).hasSize(2);
    source("undo", "--all", "City").succeeded();
    source("refresh", "--all", "City").succeeded();
    assertThat(shown(south)).hasSize(1);
    source("remove", "--all", "City").succeeded();
    assertThat(List.of(shown(north), shown(south))).containsOnly(List.of());
  }

  @Test
  void aCalendarThatWasImportedNamesBothWaysOn() {
    importCalendar("Events", RACE, TRIP);
    feed.publish(RACE, TRIP, PLAY);

    assertThat(source("add", "north", "Live", "--url", feed.url()).err())
        .contains("Events", "--replace", "--keep-both");
    assertThat(shown(north)).hasSize(2);
    source("add", "north", "Live", "--url", feed.url(), "--keep-both").succeeded();
    source("add", "north", "Events", "--url", feed.url() + "?2", "--replace").succeeded();
    assertThat(db.sql("SELECT id FROM feed")).hasSize(2);
  }
}
