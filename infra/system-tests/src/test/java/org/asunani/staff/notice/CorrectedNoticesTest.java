package org.asunani.staff.notice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only a tie that a person made joins a notice and its correction. */
class CorrectedNoticesTest extends NoticeLifeFixture {
  private static final String TRIP = "date,title,body\n2027-02-05,遠足,8時集合\n";
  private static final String MENDED = "date,title,body\n2027-02-12,【訂正】遠足,雨のため12日です\n";

  @ParameterizedTest
  @CsvSource({"遠足,【訂正】遠足", "School trip,Correction: School trip"})
  void withdrawingWhatOnlyLooksLikeACorrectionLeavesTheNotice(String title, String lookalike) {
    north.importFile("trip.csv", "date,title\n2027-02-05," + title);
    north.importFile("later.csv", "date,title\n2027-02-12," + lookalike);
    assertThat(north.shownTo("1-A")).containsExactly("02-05 " + title, "02-12 " + lookalike);

    north.withdraw(lookalike);

    assertThat(north.shownTo("1-A")).containsExactly("02-05 " + title);
    assertThat(north.read("1-A", "/api/notices?q=" + URLEncoder.encode(title, UTF_8), "notices"))
        .singleElement()
        .satisfies(found -> assertThat(found.getAsJsonArray("correctedBy")).isEmpty());
  }

  @Test
  void aCorrectionThatIsUntiedIsWithdrawnAlone() {
    north.write("遠足");
    north.correct("遠足", "title", "【訂正】遠足", "body", "9時集合");

    north.edit("【訂正】遠足", "corrects", "(nothing)");
    north.withdraw("【訂正】遠足");

    assertThat(north.shownTo("1-A")).containsExactly("遠足");
  }

  @Test
  void aPreviewProposesATieUntickedAndItCanStillBeMadeLater() {
    north.importFile("trip.csv", TRIP);
    Tab preview = north.preview("later.csv", MENDED);
    assertThat(preview.texts("#ties label")).singleElement().asString().contains("\"遠足\"");
    assertThat(preview.all("#ties [checked]")).isEmpty();

    preview.press("Import them");
    assertThat(tiedCorrections()).isEmpty();

    north.toSettle().press("Tie them");
    assertThat(tiedCorrections()).containsExactly("【訂正】遠足");
  }

  @Test
  void aTieThatIsTickedInAPreviewShowsBothOnTheCheckPageAndWithdrawsBoth() {
    north.importFile("trip.csv", TRIP);
    north.preview("later.csv", MENDED).tick("corrects").press("Import them");
    assertThat(tiedCorrections()).containsExactly("【訂正】遠足");

    Tab check = north.notice("【訂正】遠足").press("Withdraw");
    assertThat(check.texts("form li")).containsExactly("遠足 Goes with one that you chose", "【訂正】遠足");
    check.press("Withdraw 2");

    assertThat(north.shownTo("1-A")).isEmpty();
  }

  @Test
  void undoingTheImportOfATiedCorrectionLeavesItsNotice() {
    north.importFile("trip.csv", TRIP);
    north.preview("later.csv", MENDED).tick("corrects").press("Import them");

    north.source("later.csv").press("Undo");

    assertThat(north.shownTo("1-A")).containsExactly("02-05 遠足: 8時集合");
    assertThat(tiedCorrections()).isEmpty();
  }

  @Test
  void aTieThatWasDeclinedIsNotProposedWithTheFilesNextVersion() {
    north.importFile("trip.csv", TRIP);
    north.importFile("later.csv", MENDED);
    north.toSettle().press("They are separate");

    Tab preview = north.previewNextVersion("later.csv", MENDED + "2027-02-19,写生会,\n");
    assertThat(preview.all("#ties")).isEmpty();
    preview.press("Replace");

    assertThat(north.toSettle().text()).contains("Nothing waits");
    assertThat(tiedCorrections()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStandingNoticeOutlastsOneClasssCorrectionInTheNewYear(boolean tied) {
    north.write("制服について", "body", "冬服です");
    if (tied) {
      north.correct("制服について", "title", "【訂正】制服について", "audience", "1-A");
    } else {
      north.write("【訂正】制服について", "audience", "1-A");
    }
    travelTo("2027-04-01");
    Tab review = Tab.open(admin, "/admin/schools/north/new-year");
    assertThat(review.texts("#standing li")).singleElement().asString().startsWith("制服について");

    review.press("Start");

    assertThat(north.shownTo("1-A")).containsExactly("制服について: 冬服です");
    assertThat(tiedCorrections()).isEmpty();
  }

  @Test
  void aCorrectionMovesWithItsNoticeToAnotherClass() {
    north.write("Trip", "audience", "1-A", "body", "At 8");
    north.correct("Trip", "body", "At 9");

    north.edit("Trip", "audience", "1-B");

    assertThat(north.shownTo("1-A")).isEmpty();
    assertThat(north.shownTo("1-B"))
        .containsExactlyInAnyOrder("Trip: At 8", "Correction: Trip: At 9");
  }

  @Test
  void aTeacherIsAskedWhenASourceGivesACorrectedRowToAnotherClass() {
    north.importFile("plan.csv", "key,class,title,body\nt,1-A,Trip,At 8");
    north.correct("Trip", "body", "At 9");

    north.importNextVersion("plan.csv", "key,class,title,body\nt,1-B,Trip,At 8");

    assertThat(north.shownTo("1-A")).containsExactly(OLDER + "Correction: Trip: At 9");
    assertThat(north.shownTo("1-B")).containsExactly("Trip: At 8");
    north.toSettle().press("Show only the source's");
    assertThat(north.shownTo("1-A")).isEmpty();
  }

  @Test
  void aTeacherIsAskedBeforeANoticeAndItsCorrectionWouldPart() {
    north.write("Trip", "body", "At 8");
    north.correct("Trip", "body", "At 9", "audience", "1-A");

    Tab asked = north.notice("Trip").follow("Edit").fill("audience", "1-B").pressInVain("Save");

    assertThat(asked.text()).contains("no class in common");
    assertThat(north.shownTo("1-A")).hasSize(2);
    assertThat(north.shownTo("1-B")).containsExactly("Trip: At 8");
  }

  private List<String> tiedCorrections() {
    return north.read("1-A", "/api/notices", "notices").stream()
        .flatMap(it -> it.getAsJsonArray("correctedBy").asList().stream())
        .map(it -> it.getAsJsonObject().get("title").getAsString())
        .toList();
  }
}
