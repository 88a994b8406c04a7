package org.asunani.student.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.student.search.Draft.JAPAN;
import static org.asunani.student.search.Draft.NOW;
import static org.asunani.student.search.Draft.READER;
import static org.asunani.student.search.Draft.at;
import static org.asunani.student.search.Draft.keys;
import static org.asunani.student.search.Draft.notice;
import static org.asunani.student.search.Draft.school;
import static org.asunani.student.search.Draft.view;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.notice.Timetable.Day;
import org.asunani.student.prompt.Prompts;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ClassNoticesTest {
  private static final LocalDate TOMORROW = LocalDate.parse("2027-01-20");
  private static final List<Draft> SCHOOL =
      List.of(
          notice("bike", "自転車通学", "ヘルメットを着用すること。"),
          notice("coat", "防寒着", "パーカーは不可。"),
          notice("maths", "数学の課題", "問題集 ｐ．８４～９１").on("2027-01-20"),
          notice("speech", "English speeches", "Bring one cue card.").on("2027-02-02"),
          notice("fee", "学年だより", "学年費は1/27(水)に引き落とします。"),
          notice("camp", "スキー教室", "長野へ行きます。").during("2027-02-08", "2027-02-10"),
          notice("past", "始業式", "体育館に集合。").on("2027-01-12"));

  @ParameterizedTest
  @CsvSource({
    "ﾊﾟｰｶｰいい？, coat",
    "へるめっと, bike",
    "ちゃり, bike",
    "すうがく, maths",
    "math homework, maths",
    "bicicleta, bike",
    "SPEECH, speech",
    "speach cards, speech",
    "英語のスピーチ, speech",
    "あした何いる？, maths",
    "27日, fee",
    "2/9, camp"
  })
  void searchPutsTheRightNoticeFirst(String query, String key) {
    assertThat(keys(view(SCHOOL).search(query))).first().isEqualTo(key);
  }

  @Test
  void searchFindsNothingWhereNothingMatches() {
    assertThat(view(SCHOOL).search("zzz")).isEmpty();
    assertThat(view(SCHOOL).search("")).isEmpty();
    assertThat(view().search("あした")).isEmpty();
  }

  @Test
  void listsAreBounded() {
    ClassNotices view =
        view(
            IntStream.range(0, 100)
                .mapToObj(i -> notice("k" + i, "遠足", "").on("2027-01-20"))
                .toList());
    assertThat(view.search("遠足")).hasSize(10);
    assertThat(view.pinnedAndComing(0).notices()).hasSize(30);
    assertThat(view.on(TOMORROW).notices()).hasSize(30);
  }

  @Test
  void theListHasPinnedThenComingThenUndatedNotices() {
    var notices = new ArrayList<>(SCHOOL);
    notices.add(notice("pin", "大事", "").pinned());
    assertThat(keys(view(notices).pinnedAndComing(0).notices()))
        .containsExactly("pin", "maths", "speech", "camp", "coat", "bike", "fee");
  }

  @Test
  void aDayHasTheNoticesThatConcernOrNameIt() {
    ClassNotices view = view(SCHOOL);
    assertThat(keys(view.on(TOMORROW).notices())).containsExactly("maths");
    assertThat(keys(view.on(LocalDate.parse("2027-01-27")).notices())).containsExactly("fee");
    assertThat(keys(view.on(LocalDate.parse("2027-02-09")).notices())).containsExactly("camp");
    assertThat(view.on(LocalDate.parse("2027-01-21")).notices()).isEmpty();
  }

  static Stream<Draft> hiddenNotices() {
    return Stream.of(
        secret().forClass("1-B"), secret().forYear("2"), secret().shownFrom("2027-01-19T20:01"));
  }

  private static Draft secret() {
    return notice("secret", "【訂正】遠足", "1/20(水) SECRET").on("2027-01-20").pinned();
  }

  @ParameterizedTest
  @MethodSource("hiddenNotices")
  void aHiddenNoticeComesOutNowhereNotEvenThroughACorrection(Draft secret) {
    Draft original = notice("original", "遠足", "1/20(水)").on("2027-01-20");
    Draft correction = notice("fix", "遠足の集合", "9時").on("2027-01-20").correcting("secret");
    for (String named : new String[] {null, "original"}) {
      ClassNotices view = view(original, secret.correcting(named), correction);
      var prompt = new Prompts(16_384).build(view, List.of(), "あしたの遠足", Language.JAPANESE);

      assertThat(
              List.of(
                  view.search("遠足 SECRET"),
                  view.on(TOMORROW).notices(),
                  view.pinnedAndComing(0).notices(),
                  prompt.notices()))
          .allSatisfy(
              found -> assertThat(keys(found)).containsExactlyInAnyOrder("original", "fix"));
      assertThat(view.find("secret")).isEmpty();
      assertThat(prompt.prompt().message()).doesNotContain("SECRET", "correct");
    }
  }

  @Test
  void aNoticeIsShownFromItsMomentToTheEndOfItsLastLocalDay() {
    TextIndex school =
        school(
            List.of(
                notice("k", "遠足", "")
                    .forYear("1")
                    .shownFrom("2027-01-19T20:00")
                    .shownUntil("2027-01-20")));
    assertThat(
            Stream.of(
                "2027-01-19T19:59:59",
                "2027-01-19T20:00",
                "2027-01-20T23:59:59",
                "2027-01-21T00:00"))
        .map(time -> school.seenBy(READER, JAPAN, Timetable.EMPTY, at(time)).find("k").isPresent())
        .containsExactly(false, true, true, false);
  }

  @Test
  void periodsKeepTheirNumbersAfterAnEmptyOneAndBeforeADigit() {
    var timetable =
        new Timetable(
            Map.of(DayOfWeek.WEDNESDAY, new Day("\n2年合同体育\n\n4限 国語", "", false)), Map.of());
    ClassNotices view = school(SCHOOL).seenBy(READER, JAPAN, timetable, NOW);

    assertThat(view.find("timetable:2027-01-20").map(Notice::body)).contains("2. 2年合同体育\n4限 国語");
  }

  @Test
  void timetableDaysAreFoundLikeNotices() {
    var timetable =
        new Timetable(
            Map.of(DayOfWeek.WEDNESDAY, new Day("国語\n体育", "体操服", false)),
            Map.of(TOMORROW.plusWeeks(1), new Day("", "", true)));
    ClassNotices view = school(SCHOOL).seenBy(READER, JAPAN, timetable, NOW);

    assertThat(keys(view.search("あした"))).containsExactly("timetable:2027-01-20", "maths");
    assertThat(keys(view.search("体操服"))).contains("timetable:2027-01-20");
    assertThat(view.find("timetable:2027-01-20").map(Notice::body))
        .contains("1. 国語\n2. 体育\n持ち物：体操服");
    assertThat(view.find("timetable:2027-01-27").orElseThrow().body()).contains("休み", "No school");
    assertThat(view.find("timetable:2027-01-21")).isEmpty();
    assertThat(view.find("timetable:soon")).isEmpty();
  }

  @Test
  void theNextSchoolDaySkipsWeekendsAndDaysOffButNotSaturdayLessons() {
    var friday = at("2027-01-22T18:00");
    var dayOff =
        new Timetable(Map.of(), Map.of(LocalDate.parse("2027-01-25"), new Day("", "", true)));
    var saturdays = new Timetable(Map.of(DayOfWeek.SATURDAY, new Day("数学", "", false)), Map.of());
    assertThat(Stream.of(Timetable.EMPTY, dayOff, saturdays))
        .map(
            timetable ->
                school(SCHOOL)
                    .seenBy(READER, JAPAN, timetable, friday)
                    .nextSchoolDay()
                    .orElseThrow()
                    .toString())
        .containsExactly("2027-01-25", "2027-01-26", "2027-01-23");
  }

  @Test
  void theEstimateOfMemoryCoversTheText() {
    TextIndex index = school(List.of(notice("k", "長文", "あ".repeat(20_000))));
    assertThat(index.bytes() + index.school.bytes()).isBetween(40_000L, 80_000L);
  }
}
