package org.asunani.staff.lifecycle.year;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.asunani.staff.Importing;
import org.asunani.staff.lifecycle.retirement.ClassRetirement;
import org.asunani.staff.link.Links;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.setup.ClassPages;
import org.asunani.staff.school.setup.ClassRenaming;
import org.junit.jupiter.api.Test;

class RenameAndRetireTest extends ClassContentFixture {
  @Test
  void aRenamedClassKeepsItsLinksDaysAndVersions() {
    console.arrange(Links.create(north, "1-A"));
    giveDays("1-A");
    importAs("Plan", table("trip,Zoo,1-A,2027-03-01"));
    importAs("Plan", table("trip,Museum,1-A,2027-03-01"));

    String rename = ClassPages.href(north, "1-a", "/rename");
    assertThat(admin.post(rename, "new_name", "２－ａ").refusal()).isEqualTo("DUPLICATE");
    admin.post(rename, "new_name", "1-Sakura").succeeded();

    assertThat(db.sql("SELECT class_name FROM class_link WHERE revoked_at IS NULL"))
        .containsExactly("1-Sakura");
    assertThat(days()).hasSize(5).allMatch(line -> line.startsWith("1-Sakura"));
    Importing.undo(console, north, "Plan");
    assertThat(standing()).containsExactly("1-Sakura Zoo");
    importAs("Plan", table("trip,Farm,1年A組,2027-03-01"));
    assertThat(standing()).containsExactly("1-Sakura Farm");
    assertThat(db.number("SELECT count(*) FROM source_notice WHERE unsettled_since IS NOT NULL"))
        .isZero();
  }

  @Test
  void aSubscriptionFollowsItsClassAndNotTheName() {
    feed.publish(RACE);
    subscribe("Calendar", "1年A組");
    db.sql("UPDATE notice SET pinned = true");
    feed.publish(RACE, TRIP);
    var early = inFlight("Calendar");

    console.arrange(ClassRenaming.rename(north, "1-A", "1-Sakura"));
    console.arrange(Classes.add(north, "1-A"));

    assertThat(store(early)).isFalse();
    assertThat(store(inFlight("Calendar"))).isTrue();
    assertThat(standing()).containsExactly("1-Sakura Race", "1-Sakura Trip");
    assertThat(db.sql("SELECT title FROM notice WHERE pinned AND withdrawn_at IS NULL"))
        .containsExactly("Race");
  }

  @Test
  void aRetiredClassEndsAndItsNameStartsClean() {
    console.arrange(Links.create(north, "1-A"));
    giveDays("1-A");
    feed.publish(RACE);
    subscribe("Calendar", "1-A");
    String page = ClassPages.href(north, "1-A");
    String retire = ClassPages.href(north, "1-A", "/retire");
    String stale = field(admin.get(page).succeeded(), "began_from");
    importAs("Plan", table("a,Zoo,1-A,", "b,Farm,2-A,"));
    assertThat(admin.post(retire, "began_from", stale).refusal()).isEqualTo("CONFLICT");

    admin.post(retire, "began_from", field(admin.get(page).succeeded(), "began_from")).succeeded();

    assertThat(db.number("SELECT count(*) FROM class_link WHERE revoked_at IS NULL")).isZero();
    assertThat(standing()).containsExactly("2-A Farm");
    assertThat(subscriptions()).isEmpty();
    assertThat(days()).isEmpty();
    assertThatThrownBy(() -> console.arrange(Links.create(north, "1-A")))
        .hasMessageContaining("1-A");
    assertThat(teacher.post("/schools/north/notices/restore", "key", "a").body())
        .contains("is retired");

    console.arrange(Classes.add(north, "1-a"));
    console.arrange(ClassRetirement.retire(north, "1-A"));
    console.arrange(ClassRenaming.rename(north, "2-A", "1-A"));
    assertThat(standing()).containsExactly("1-A Farm");
    assertThat(db.sql("SELECT lower(name) FROM school_class WHERE retired_at IS NOT NULL"))
        .containsExactlyInAnyOrder("1-a (2027-01-19)", "1-a (2027-01-19, 2)");
  }

  @Test
  void aSheetForSeveralClassesOutlivesOneOfThem() {
    feed.answer(200, table("a,Zoo,1-A,", "y,Camp,1年,", "b,Farm,2-A,"));
    subscribe("Sheet", "");
    console.arrange(ClassRetirement.retire(north, "1-A"));

    feed.answer(200, table("a,Zoo,1-A,", "y,Camp,1年,", "b,Beach,2-A,"));
    store(inFlight("Sheet"));
    assertThat(subscriptions()).containsExactly("Sheet");
    assertThat(standing()).containsExactly("2-A Beach");

    console.arrange(Classes.add(north, "1-A"));
    feed.answer(200, table("a,Zoo,1-A,", "c,Welcome,1-A,", "b,Beach,2-A,"));
    store(inFlight("Sheet"));
    assertThat(standing()).containsExactly("1-A Welcome", "2-A Beach");
  }
}
