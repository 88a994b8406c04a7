package org.asunani.student.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.student.search.Draft.keys;
import static org.asunani.student.search.Draft.notice;
import static org.asunani.student.search.Draft.view;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.asunani.student.search.Selection.Space;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CorrectionsTest {
  private static final List<Draft> SCHOOL =
      List.of(
          notice("run", "校内マラソン大会", "2/3(水) 9:00 運動公園。ゼッケンを持参。").on("2027-02-03"),
          notice("ball", "球技大会のお知らせ", "2/12(金) 体育館。").on("2027-02-12"),
          notice("kanken", "漢検 準会場受験", "1/23(土) 視聴覚室。").on("2027-01-23"),
          notice("quiz", "Vocab quiz 12", "Fri 29 Jan, period 2.").on("2027-01-29"),
          notice("swap", "時間割変更", "1/25(月) 2限は体育。").on("2027-01-25"),
          notice("library", "図書室の利用", "昼休みに開館します。"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          【訂正】マラソン大会の期日 | 2/3(水)→2/5(金) | 2027-02-05 | fix>run
          マラソン延期 | 2/17(水)に行います。 | 2027-02-17 | fix>run
          お詫びと訂正 | 球技大会の会場は運動場の誤りでした。 | 2027-02-12 | fix>ball
          漢検の教室が変わります | 北館301です。 | 2027-01-23 | fix>kanken
          球技大会について | 雨のため中止となりました。 | 2027-02-12 | fix>ball
          Correction: vocab quiz | It is in period 3. | 2027-01-29 | fix>quiz
          【訂正】時間割変更 | 1/25(月) 2限は音楽です。 | 2027-01-25 | fix>swap
          時間割変更 | 2/1(月) 3限は国語。 | 2027-02-01 | ''
          【訂正】遠足のお知らせ | 行き先は湖です。 | 2027-02-12 | ''
          百人一首大会の日程変更 | 2/19(金)に行います。 | 2027-02-19 | ''
          図書室の利用の変更 | この日は閉館します。 | 2027-02-19 | ''
          マラソンの練習 | 申込後の変更はできません。 | 2027-02-03 | ''
          """)
  void anImportedCorrectionIsTiedToItsOriginalAndToNothingElse(
      String title, String body, String day, String ties) {
    assertThat(String.join(" ", ties(with(notice("fix", title, body).on(day))))).isEqualTo(ties);
  }

  @Test
  void aCorrectionStandsBeforeItsOriginalInEveryList() {
    ClassNotices view = with(notice("fix", "連絡", "金曜です。").on("2027-02-05").correcting("run"));
    assertThat(keys(view.search("ゼッケン"))).containsExactly("fix", "run");
    assertThat(keys(view.on(LocalDate.parse("2027-02-03")).notices()))
        .containsExactly("fix", "run");
    assertThat(keys(view.on(LocalDate.parse("2027-02-05")).notices()))
        .containsExactly("fix", "run");
    assertThat(keys(view.pinnedAndComing(0).notices())).containsSequence("fix", "run");
  }

  @Test
  void aCorrectionForTheWholeSchoolIsTiedToEachClassesOwnOriginal() {
    ClassNotices view =
        with(
            notice("a", "調理実習", "400円").forClass("1-B"),
            notice("b", "調理実習", "500円").forClass("1-A"),
            notice("fix", "【訂正】調理実習", "材料費は不要です。"));
    assertThat(ties(view)).containsExactly("fix>b");
  }

  @Test
  void inASeriesOnlyTheDayTellsWhichNoticeIsCorrected() {
    var all = new ArrayList<Draft>();
    for (int day = 1; day <= 27; day++) {
      all.add(notice("lunch" + day, "給食", "パン").on(LocalDate.of(2027, 2, day).toString()));
    }
    all.add(notice("fix", "給食の変更", "ごはん").on("2027-02-09"));
    all.add(notice("orphan", "給食の変更", "うどん").on("2027-03-01"));
    assertThat(ties(view(all))).containsExactly("fix>lunch9");
  }

  @Test
  void theLatestOfAChainComesFirst() {
    ClassNotices view =
        with(
            notice("second", "連絡", "").correcting("first"),
            notice("first", "連絡", "").correcting("run"));
    assertThat(keys(view.search("ゼッケン"))).containsExactly("second", "first", "run");
  }

  @Test
  void ofTwoCorrectionsTheOneThatWasAskedAboutComesFirst() {
    ClassNotices view =
        with(notice("a", "連絡", "水筒").correcting("run"), notice("b", "連絡", "手袋").correcting("run"));
    assertThat(keys(view.search("水筒"))).containsExactly("a", "b", "run");
    assertThat(keys(view.search("手袋"))).containsExactly("b", "a", "run");
  }

  @Test
  void noticesThatCorrectEachOtherComeTogether() {
    ClassNotices view =
        view(notice("a", "遠足", "").correcting("b"), notice("b", "連絡", "").correcting("a"));
    assertThat(keys(view.search("遠足"))).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void whereBothDoNotFitTheOriginalIsNeverAlone() {
    ClassNotices view =
        view(
            notice("old", "遠足", "山".repeat(100)),
            notice("fix", "連絡", "湖".repeat(100)).correcting("old"));
    assertThat(view.select("遠足", List.of(), new Space(400, notice -> 10, 10)).excerpts())
        .map(excerpt -> excerpt.notice().key())
        .containsExactly("fix");
  }

  @Test
  void aLikelyCorrectionJoinsASearchOnlyWhereThereIsRoom() {
    var all = new ArrayList<>(SCHOOL);
    all.add(notice("fix", "【訂正】マラソン大会", "河川敷です。").on("2027-02-03"));
    assertThat(keys(view(all).search("ゼッケン"))).containsExactly("fix", "run");

    for (int i = 0; i < 9; i++) {
      all.add(notice("other" + i, "係の仕事", "ゼッケンを配ります。"));
    }
    assertThat(keys(view(all).search("ゼッケン"))).hasSize(10).contains("run").doesNotContain("fix");
  }

  @Test
  void aLikelyCorrectionTakesNoMatchesPlaceInThePrompt() {
    ClassNotices view =
        view(
            notice("run", "マラソン大会", "ゼッケン" + "あ".repeat(20)),
            notice("fix", "【訂正】マラソン大会", "い".repeat(90)),
            notice("duty", "係の仕事", "ゼッケン" + "う".repeat(20)));
    assertThat(view.select("ゼッケン", List.of(), new Space(400, notice -> 10, 10)).excerpts())
        .map(excerpt -> excerpt.notice().key())
        .containsExactlyInAnyOrder("run", "duty");
  }

  @Test
  void whereBothDoNotFitAnOvertakenTextIsNeverAlone() {
    ClassNotices view =
        view(
            notice("source", "連絡", "山".repeat(100)),
            notice("edit", "遠足", "湖".repeat(100)).overtakenBy("source"));
    assertThat(view.select("遠足", List.of(), new Space(400, notice -> 10, 10)).excerpts())
        .map(excerpt -> excerpt.notice().key())
        .containsExactly("source");
  }

  @Test
  void aWholeChainThatWasOvertakenStandsBeneathTheSourceAndALaterCorrectionAbove() {
    ClassNotices view =
        with(
            notice("a", "連絡", "").overtakenBy("run"),
            notice("b", "連絡", "手袋").overtakenBy("a"),
            notice("later", "連絡", "").correcting("run"));
    assertThat(keys(view.search("手袋"))).containsExactly("later", "run", "a", "b");
    assertThat(keys(view.correctionsOf(view.find("b").orElseThrow())))
        .containsExactly("later", "run");
  }

  @Test
  void overtakenTextsThatNameEachOtherAreStillListed() {
    ClassNotices view =
        view(notice("a", "遠足", "").overtakenBy("b"), notice("b", "連絡", "").overtakenBy("a"));
    assertThat(keys(view.pinnedAndComing(0).notices())).containsExactlyInAnyOrder("a", "b");
  }

  private static ClassNotices with(Draft... more) {
    var all = new ArrayList<>(SCHOOL);
    all.addAll(List.of(more));
    return view(all);
  }

  private static List<String> ties(ClassNotices view) {
    return view.select("", List.of(), new Space(100_000, notice -> 10, 10)).excerpts().stream()
        .filter(excerpt -> excerpt.tie() != null)
        .map(excerpt -> excerpt.notice().key() + ">" + excerpt.tie().key())
        .toList();
  }
}
