package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the board's page says of a publication is what each school's students see. */
class BoardNoticesTest extends NoticeLifeFixture {
  static final String PAGE = "/admin/publishing/one?of=City";
  private static final String FIRST = "02-05 Concert: City hall";
  private static final String MOVED = "02-12 Concert: Arena";

  private final School south = addSchool("south");

  private Tab draft(String... fields) {
    return Tab.open(admin, "/admin/publishing")
        .follow("Write a notice")
        .fill("source", "City", "title", "Concert", "body", "City hall", "first", "2027-02-05")
        .fill(fields)
        .tick("All schools");
  }

  private Tab page() {
    return Tab.open(admin, PAGE);
  }

  private void moveTheConcert() {
    page().fill("body", "Arena", "first", "2027-02-12").press("Publish");
  }

  private List<String> schoolsThatDoNotShowIt() {
    return page().texts(".source .banner.warn").stream()
        .map(it -> it.replaceFirst(":.*", ""))
        .toList();
  }

  @Test
  void aSchoolThatEditedAnEventGetsItsNewDayAndPlace() {
    draft().press("Publish");
    north.edit("Concert", "body", "City hall. We go by bus");
    assertThat(schoolsThatDoNotShowIt()).containsExactly("School north");

    moveTheConcert();

    assertThat(north.shownTo("1-A"))
        .containsExactly(MOVED, "02-05 " + OLDER + "Concert: City hall. We go by bus");
    assertThat(south.shownTo("1-A")).containsExactly(MOVED);
    assertThat(page().text()).contains("2 of 2").doesNotContain("by bus");
    assertThat(mails()).singleElement().asString().startsWith("north@example.org");

    north.toSettle().press("The teacher's text is right");
    assertThat(schoolsThatDoNotShowIt()).containsExactly("School north");
  }

  @Test
  void theAdminSeesWhichSchoolWithdrewAnEventUntilItsTeacherShowsItAgain() {
    draft().press("Publish");
    north.withdraw("Concert");

    moveTheConcert();
    assertThat(north.shownTo("1-A")).isEmpty();
    assertThat(page().text()).contains("1 of 2");
    assertThat(schoolsThatDoNotShowIt()).containsExactly("School north");
    assertThat(north.isAsked()).isTrue();

    north.toSettle().press("Show it again");
    assertThat(north.shownTo("1-A")).containsExactly(MOVED);
    assertThat(page().text()).contains("2 of 2");
  }

  @Test
  void theAdminSeesASchoolThatKeepsANoticeToOneClassOrCorrectsIt() {
    draft().press("Publish");

    north.edit("Concert", "audience", "1-A");
    south.correct("Concert", "body", "Not for us");

    assertThat(north.shownTo("1-B")).isEmpty();
    assertThat(schoolsThatDoNotShowIt()).containsExactly("School north", "School south");
  }

  @Test
  void aSchoolThatOnlyPinsANoticeOfSeveralLinesStillShowsItAsPublished() {
    draft("body", "City hall\nAt ten").press("Publish");

    north.notice("Concert").follow("Edit").tick("Pin it").press("Save");
    assertThat(page().text()).contains("2 of 2");

    moveTheConcert();
    assertThat(north.shownTo("1-A")).containsExactly(MOVED);
    assertThat(north.isAsked()).isFalse();
  }

  @Test
  void aDueDayReachesTheSchoolsWhichThenShowItAsPublished() {
    draft("due", "2027-01-29").press("Publish");

    assertThat(north.notice("Concert").text()).contains("Due ");
    assertThat(page().text()).contains("2 of 2");
  }

  @Test
  void theBoardsUndoGivesATeachersTextBack() {
    draft().press("Publish");
    north.edit("Concert", "body", "By bus");
    moveTheConcert();

    page().press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly("02-05 Concert: By bus");
    assertThat(south.shownTo("1-A")).containsExactly(FIRST);
    assertThat(north.isAsked()).isFalse();
  }

  @Test
  void personalDetailsThatASchoolTookOutWaitThere() {
    draft("body", "Call " + PHONE).pressInVain("Publish").tick("may see").press("Publish");
    north.edit("Concert", "body", "Ask the office");

    page().fill("first", "2027-02-12").press("Publish");

    assertThat(north.shownTo("1-A")).containsExactly("02-05 Concert: Ask the office");
    assertThat(south.shownTo("1-A")).containsExactly("02-12 Concert: Call " + PHONE);
    assertThat(north.isAsked()).isTrue();
    assertThat(schoolsThatDoNotShowIt()).containsExactly("School north");
  }

  @Test
  void undoingANarrowingGivesTheSchoolsBackWithWhatTheirTeachersWrote() {
    School west = addSchool("west");
    draft().press("Publish");
    south.edit("Concert", "body", "By bus");
    west.withdraw("Concert");
    page().clear("All schools").tick("School north").press("Save");
    assertThat(south.shownTo("1-A")).isEmpty();

    page().press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly(FIRST);
    assertThat(south.shownTo("1-A")).containsExactly("02-05 Concert: By bus");
    assertThat(west.shownTo("1-A")).isEmpty();
    assertThat(page().all("#everywhere[checked]")).hasSize(1);
    assertThat(south.isAsked()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aNoticeThatCameWithAnExportIsRevisedAndRemovedWithTheRest(boolean revised) {
    draft().press("Publish");
    School copy = copyOf(north, "copy");

    if (revised) {
      moveTheConcert();
      assertThat(copy.shownTo("1-A")).containsExactly(MOVED);
    }
    page().press("Remove from all");
    sweep();

    assertThat(copy.shownTo("1-A")).isEmpty();
    assertThat(north.shownTo("1-A")).isEmpty();
  }

  @Test
  void aLastDayShownThatIsPastIsRefusedAndOneThatPassesIsSaid() {
    Tab refused = draft("until", "2027-01-18").pressInVain("Publish");
    assertThat(refused.text()).contains("it would never be shown");
    refused.fill("until", "2027-01-20").press("Publish");
    assertThat(page().fill("until", "2027-01-18").pressInVain("Publish").text())
        .contains("it would never be shown");
    assertThat(north.shownTo("1-A")).containsExactly(FIRST);

    travelTo("2027-01-21");

    assertThat(north.shownTo("1-A")).isEmpty();
    assertThat(page().text()).contains("No school shows it").doesNotContain("2 of 2");
  }

  @Test
  void aSecondAdminSeesTheFirstsTextBeforeOverwritingIt() {
    draft().press("Publish");
    Tab second = Tab.open(console.hire(Role.ADMIN, null), PAGE);
    moveTheConcert();

    Tab clash = second.fill("body", "Stadium").pressInVain("Publish");
    assertThat(clash.texts(".theirs")).singleElement().asString().contains("Arena");
    assertThat(clash.value("body")).isEqualTo("Stadium");
    assertThat(north.shownTo("1-A")).containsExactly(MOVED);

    clash.press("Publish");
    assertThat(north.shownTo("1-A")).containsExactly("02-05 Concert: Stadium");
  }

  @Test
  void aSchoolThatOnlyTheSweepReachesGetsItsOwnNoticeBack() {
    for (int i = 0; i < 100; i++) {
      console.addSchool("p" + i);
    }
    School last = addSchool("zed");
    String file = "date,title\n2027-02-18,Trip";
    last.importFile("own.csv", file);
    travelTo("2027-01-20");
    feed.answer(200, file);
    run("source", "add", "--all", "City", "--url", feed.url());
    sweep();

    run("source", "remove", "--all", "City");
    sweep();

    assertThat(last.shownTo("1-A")).containsExactly("02-18 Trip");
  }

  @Test
  void aRowOfLastYearsClassDoesNotCountAsShown() {
    feed.answer(200, "key,title,class\nr,Room,1-A");
    run("source", "add", "--all", "City", "--url", feed.url());

    travelTo("2027-04-05");

    assertThat(north.shownTo("1-A")).isEmpty();
    assertThat(Tab.open(admin, "/admin/publishing/one?of=City").text())
        .contains("as published: 0 of", "ended with its school year: 1");
  }
}
