package org.asunani.staff.calendar.timetable.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.asunani.notice.Timetable.Day;
import org.asunani.staff.SchoolPagesBase;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.files.table.HeaderNames;
import org.asunani.staff.files.table.Sheet;
import org.asunani.staff.files.table.Table.Row;
import org.asunani.testing.PageForm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A class's plan for some dates. In the tables here, | ends a cell and a semicolon a line. */
class WeekPlanTest extends SchoolPagesBase {
  private static final LocalDate TODAY = LocalDate.of(2027, 1, 1);
  private static final LocalDate MONDAY = LocalDate.of(2027, 2, 15);
  private static final String HEADER = "|2/15(月)|2/16(火)|2/17(水)";
  private static final String LESSONS = ";1|国語|数学|英語;2|理科|社会|体育";

  @ParameterizedTest
  @ValueSource(
      strings = {"w01.docx", "w03.xlsx", "w05.pdf", "w07.docx", "w09.csv", "w11.xlsx", "w15.pdf"})
  void aSamplePlanGivesItsExpectedValues(String name) throws IOException {
    List<Row> expected =
        Sheet.read(sample("expected.csv"), HeaderNames.of("file"), 100).get(0).rows().stream()
            .filter(row -> row.get(0).equals(name))
            .toList();
    SortedMap<LocalDate, Day> days = dates(read(sample(name)));
    days.values().removeIf(Day::noSchool);

    assertThat(days.keySet())
        .map(LocalDate::toString)
        .isEqualTo(expected.stream().map(row -> row.get(1)).toList());
    for (Row row : expected) {
      Day day = days.get(LocalDate.parse(row.get(1)));
      assertThat(day.lessons().lines().map(lesson -> lesson.replaceFirst(" .*", "")))
          .containsExactly(row.get(2).split("\\|"));
      assertThat(day.bring().replaceAll("[\n、・]", "|")).isEqualTo(row.get(3));
      assertThat(day.due().replaceAll("[\n、・]", "|")).isEqualTo(row.get(4));
      assertThat(Objects.toString(day.ends(), "")).isEqualTo(row.get(5));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "w13.docx, 2027-02-18 does not fall on the weekday",
    "a-b-weeks.xlsx, two different weeks without dates"
  })
  void anAmbiguousSampleIsRefusedWithItsCause(String name, String cause) {
    assertThatThrownBy(() -> read(sample(name))).hasMessageContaining(cause);
  }

  @Test
  void aNewsletterGivesTheSameDaysAsItsSheetAndItsProseToo() throws IOException {
    TimetableFile letter = read(sample("class-newsletter.docx"));
    TimetableFile sheet = read(sample("dated-week.xlsx"));

    assertThat(dates(letter)).hasSize(5).isEqualTo(dates(sheet));
    assertThat(shown(letter)).contains("01-06 英語/社会/数学/国語/道徳|道徳ノート||14:40|委員会・部活なし");
    assertThat(letter.remarks()).map(Message::key).containsExactly("grid.taken_for");
    assertThat(letter.prose()).contains("金賞おめでとう", "校外学習費").doesNotContain("彫刻刀");
    assertThat(sheet.prose()).isEmpty();
  }

  @Test
  void homeworkStaysWithItsDayAndAnotherTableWithTheProse() throws IOException {
    TimetableFile file = read(sample("w01.docx"));

    assertThat(dates(file).get(MONDAY).notes())
        .startsWith("ぜんこうちょうかい\n")
        .endsWith("宿題: 音どく、かん字プリント");
    assertThat(file.prose()).contains("版画セット | 380円");
    assertThat(file.remarks()).isEmpty();
  }

  @Test
  void aPdfKeepsItsHolidayAndLosesItsStruckLesson() throws IOException {
    TimetableFile file =
        read(Resources.toByteArray(Resources.getResource("documents/struck-out-lesson.pdf")));

    assertThat(shown(file)).contains("01-11 off||||成人の日");
    assertThat(dates(file).get(LocalDate.of(2027, 1, 12)).lessons()).contains("\n学活\n");
    assertThat(file.remarks()).map(Message::key).contains("document.struck");
  }

  @Test
  void aTableWhoseDayIsOnlyInItsTitleIsRefused() throws IOException {
    byte[] pdf =
        Resources.toByteArray(Resources.getResource("documents/timetable-periods-across.pdf"));

    assertThatThrownBy(() -> read(pdf)).hasMessageContaining("dates or weekdays as its headings");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1年A組 週予定 2月15日(月)～2月19日(金);|月|火|水" + LESSONS,
        "週予定 2/15～;|月|火|水" + LESSONS,
        "Class 1-A: 15 - 19 February 2027;|Mon|Tue|Wed" + LESSONS,
        "Week commencing 15 February;Dear parents, here it is, as usual.;|Monday|Tuesday|Wednesday"
            + LESSONS,
        "February 2027;|Mon 15|Tue 16|Wed 17" + LESSONS,
        "|Mon 15/02|Tue 16/02|Wed 17/02" + LESSONS,
        "|2/15|2/16|2/17" + LESSONS,
        HEADER + ";8:50-9:35|国語|数学|英語;9:35-9:50|Recess;9:50 am|理科|社会|体育;12:00|Lunch|Lunch|Lunch",
        "１ねんＡぐみ よてい（２がつ１５にち～）;ひにち|１５|１６|１７;ようび|げつ|か|すい" + LESSONS,
        "月日,校時,教科等;2/15(月),1,国語;,2,理科;2/16(火),1,数学;,2,社会;2/17(水),1,英語;,2,体育",
        "17日(水)は2時間授業です。24日(水)は1時間授業です。;" + HEADER + LESSONS,
        "日|組|1|2;2/15(月)|A|国語|理科;|B|a|b;2/16(火)|A|数学|社会;|B|c|d;2/17(水)|A|英語|体育;|B|e|f",
        "第1学年;|2/15(月)||2/16(火)||2/17(水)|;|B|A|B|A|B|A;1|x|国語|y|数学|z|英語;2|u|理科|v|社会|w|体育",
        HEADER + ";1|【国語】|【数学】|【英語】;2|理科|社会|体育",
        "学年末テスト 2/24～26;" + HEADER + LESSONS,
        "来週の予定 2/15～2/19;学年末テストの予定 2/24～26;" + HEADER + LESSONS,
        "予定 2/8～2/19;" + HEADER + LESSONS,
        "16日(火)は1校時授業参観です。;" + HEADER + LESSONS,
        HEADER + LESSONS + ";備考;予定は変わることがあります。",
        "令和8年度 2月;曜日|月|火|水;日|15|16|17" + LESSONS,
        "|2/15|16|17;|げつ|か|すい" + LESSONS,
        "|2.15|2.16|2.17;|月|火|水" + LESSONS,
        "令和9年2月12日;3月に向けて、学年末テストの計画を立てることを;|15日(月)|16日(火)|17日(水)" + LESSONS,
        "1年B組と合同で練習します。;" + HEADER + LESSONS,
        "1-B・1-A 週予定;" + HEADER + LESSONS,
        "2月;|15|月|16|火|17|水;1|国語||数学||英語|;2|理科||社会||体育|",
        "2027年1月29日;月|日|曜|1|2;2|15|月|国語|理科;|16|火|数学|社会;|17|水|英語|体育",
        "日付|1|2;2/15(月)|国語|理科;2/16(火)|数学|社会;2/17(水)|英語|体育;今後の予定;2/22(月)|参観日",
        HEADER + LESSONS + ";3|下校|－|／",
        "第40週|2月15日|〜|2月19日;|月|火|水" + LESSONS,
        "教科|時数|" + HEADER + ";国語|4|1|国語|数学|英語;数学|3|2|理科|社会|体育;理科|2;社会|1",
        HEADER + ";時間割|国語、理科|①数学 ②社会|1 英語 2 体育",
        "|2/15(月)||2/16(火)||2/17(水)|;|1|2|1|2|1|2;1-A|国語|理科|数学|社会|英語|体育;3-C|a|b|c|d|e|f",
        "|2/15(月)||2/16(火)||2/17(水)|;|1|2|1|2|1|2;教科|国語|理科|数学|社会|英語|体育",
        HEADER + LESSONS + ";|2/22(月)|2/23(火)|2/24(水);行事|参観||;1|||;2|||",
        HEADER + LESSONS + ";◆校外学習について;持ち物|しおり;1|集合|8:00",
        HEADER + LESSONS + ";|2/22(月)|2/23(火)|2/24(水);1|||;2|||;給食|○|○|○"
      })
  void everyLayoutGivesTheSameDays(String table) {
    assertThat(shown(read(table)))
        .containsExactly("02-15 国語/理科||||", "02-16 数学/社会||||", "02-17 英語/体育||||");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      value = {
        "2月の予定;日|25|26|1;曜|木|金|月 = 2027-02-25 2027-02-26 2027-03-01",
        "3月の予定;|25日(木)|26日(金)|1日(月) = 2027-02-25 2027-02-26 2027-03-01",
        "1月の予定;|28日(月)|29日(火)|4日(月) = 2026-12-28 2026-12-29 2027-01-04",
        "令和8年度;|3/31(水)|4/1(木)|4/2(金) = 2027-03-31 2027-04-01 2027-04-02",
        "2月号 2月26日発行;|1(月)|2(火)|3(水) = 2027-03-01 2027-03-02 2027-03-03",
        "|Mon 1/3|Tue 2/3|Wed 3/3 = 2027-03-01 2027-03-02 2027-03-03",
        "2月;|22(月)|24(水)|26(金);1|a|b|c;|1(月)|2(火)|3(水) = 2027-02-22 2027-02-24 2027-02-26 2027-03-01 2027-03-02 2027-03-03"
      })
  void theMonthOrTheYearMayChange(String header, String dates) {
    assertThat(dates(read(header + LESSONS)).keySet())
        .map(LocalDate::toString)
        .containsExactly(dates.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      value = {
        "来週の予定;|月|火|水" + LESSONS + "= for one week, but not which",
        "|2/15|2/16|2/17;週|A|A|A;|月|火|水" + LESSONS + "= for one week, but not which",
        "月日|校時|やること|持ち物;2/15(月)|1|国語|筆;|2|理科| = lesson",
        HEADER + LESSONS + ";" + HEADER + ";1|美術|音楽|技術;2|a|b|c = two different plans of 1-A",
        "17日(水)は13時10分に下校します。;" + HEADER + LESSONS + ";下校|2:40|2:40|2:40 = The text says",
        "2月16日は1時間授業です。;" + HEADER + LESSONS + "= The text says",
        "第2学年;|2/15(月)||2/16(火)|;|A|B|A|B;1|国|数|英|理 = and not for 1-A",
        "|2/15(月)|||2/16(火)||;|松|竹|梅|松|竹|梅;1|国|数|英|理|社|体 = three or more cells",
        "週予定 2/8～2/12;" + HEADER + LESSONS + "= but the table begins on 2027-02-15",
        "週予定 1/11～15;" + HEADER + LESSONS + "= but the table begins on 2027-02-15",
        "|2/8(月)|2/9(火)|2/17(水)" + LESSONS + "= jump from 2027-02-09 to 2027-02-17",
        HEADER + "|2/18(木);A|国|数|英|理;B|社|体|美|音;持ち物|筆 = no periods",
        "2月16日～2月20日;|月|火|水" + LESSONS + "= does not begin on the table's first weekday",
        "2月;日|15|16|18;曜|月|火|水" + LESSONS + "= 2027-02-18 does not fall on",
        "|15日(月)|16日(火)|17日(水)" + LESSONS + "= not clear which days",
        "|12/14(月)|12/15(火)|12/16(水)" + LESSONS + "= have passed",
        "1年B組;" + HEADER + LESSONS + "= is for 1-B, and not for 1-A",
        "|2/15(月)||2/16(火)|;|1組|2組|1組|2組;1|国|数|英|理 = is for 1組, 2組",
        "日付|1|2;2/15(月)|国語|数学;2/16(火)|理科|〃 = not clear what",
        HEADER + ";|国語|数学|英語;1|詩|式|歌;|理科|社会|体育;2|石|地図|球 = which rows belong",
        HEADER + LESSONS + ";3・4|美術|音楽|技術 = is not a period",
        "日付|1|2;2/15(月)|国語|理科;2/16(火)|数学|社会;3/5(金) 集金日 = jump from 2027-02-16",
        HEADER + ";主菜|魚|肉|卵 = no periods"
      })
  void whatIsUnclearIsRefused(String table, String cause) {
    assertThatThrownBy(() -> read(table)).hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "2:45, 14:45, ''",
    "午後2時半, 14:30, ''",
    "１４時５分頃, 14:05, ''",
    "3.15pm, 15:15, ''",
    "11:30, 11:30, ''",
    "13:30 一斉, 13:30, 下校: 13:30 一斉",
    "5時間授業, '', 下校: 5時間授業",
    "14:45（部活 17:00）, '', 下校: 14:45（部活 17:00）"
  })
  void aHomeTimeIsTakenOnlyIfThereIsOne(String cell, String time, String note) {
    assertThat(shown(read(HEADER + LESSONS + ";下校|" + cell)))
        .contains("02-15 国語/理科|||" + time + "|" + note);
  }

  @Test
  void aMergedDayIsATripOrADayOff() throws IOException {
    var out = new ByteArrayOutputStream();
    try (var book = new XSSFWorkbook()) {
      var sheet = book.createSheet();
      for (String line :
          Splitter.on(';').split(HEADER + ";1|国語|校外学習|臨時休校;2|↓;3|理科;4|体育;給食|○|弁当;持ち物|なし|水筒")) {
        var row = sheet.createRow(sheet.getPhysicalNumberOfRows());
        Splitter.on('|')
            .split(line)
            .forEach(text -> row.createCell(row.getPhysicalNumberOfCells()).setCellValue(text));
      }
      Stream.of("C2:C5", "D2:D7").map(CellRangeAddress::valueOf).forEach(sheet::addMergedRegion);
      book.write(out);
    }

    assertThat(shown(read(out.toByteArray())))
        .containsExactly(
            "02-15 国語/国語/理科/体育||||", "02-16 校外学習/校外学習/校外学習/校外学習|水筒|||給食: 弁当", "02-17 off||||臨時休校");
  }

  @Test
  void wordsInPlaceOfLessonsAreNotesAndGiveADayOffOnlyToTheYearThatTheyName() {
    assertThat(shown(read(HEADER + ";行事||卒業式（1・2年生は自宅学習）|2年生は休み;1|国語||;2|研修のため授業なし||")))
        .containsExactly(
            "02-15 国語||||研修のため授業なし", "02-16 off||||卒業式（1・2年生は自宅学習）", "02-17 ||||2年生は休み");
  }

  @Test
  void aDayOffMayGiveItsReasonOrOtherNewsAfterIt() {
    assertThat(shown(read(HEADER + ";1|\"No school\nOpen day\"|休み（バスケ部 1年生大会）|休み（2年生のみ）;2|||")))
        .containsExactly(
            "02-15 off||||No school Open day",
            "02-16 off||||休み（バスケ部 1年生大会）",
            "02-17 休み（2年生のみ）||||");
  }

  @Test
  void aTableOfWeekdaysUnderAPlanIsForItsWeek() {
    assertThat(shown(read(HEADER + LESSONS + ";忘れ物ゼロへ;|月|火|水|木;持ち物|筆||帽子|")))
        .containsExactly("02-15 国語/理科|筆|||", "02-16 数学/社会||||", "02-17 英語/体育|帽子|||");
  }

  @Test
  void aNameInADaysNotesIsImportedOnlyOnceItIsConfirmed() {
    byte[] plan = pasted("1-A;" + HEADER + LESSONS + ";連絡|山田さんの誕生日");
    String preview = teacher.upload(page("timetable/import"), "plan", plan).succeeded();
    assertThat(preview).contains("personal details: 山田さん");

    assertThat(PageForm.in(teacher, preview, "content").send().refusal()).isEqualTo("INVALID");
    PageForm.in(teacher, preview, "content").send("personal", "true").succeeded();
  }

  @Test
  void aPdfWhoseLessonsRunTogetherIsRefused() throws IOException {
    assertThatThrownBy(() -> read(sample("columns-run-together.pdf")))
        .hasMessageContaining("without lines between its columns");
  }

  @Test
  void aDayMayHaveAColumnForSubjectsAndOneForUnitsUnderNoLabel() {
    assertThat(shown(read("2月;|15|(月)|16|(火);1|国語|詩|数学|式;2|理科|石||")))
        .containsExactly("02-15 国語 詩/理科 石||||", "02-16 数学 式||||");
  }

  @Test
  void aMarkMeansWhatThePlansKeySays() {
    assertThat(shown(read(HEADER + LESSONS + ";持ち物|□筆、★作文|日記★|☆帽子;★は、あさ 先生に 出すものです。")))
        .containsExactly("02-15 国語/理科|筆|作文||", "02-16 数学/社会||日記||", "02-17 英語/体育|☆帽子|||");
  }

  @Test
  void aTagInACellSaysWhatItsWordsAre() {
    assertThat(
            shown(
                read(
                    HEADER
                        + LESSONS
                        + ";連絡|【持】定規、のり 【提出】作文|朝会 持ち物：体操服|\"部活なし、ノート（提出）\n【持】筆\n雨天決行\"")))
        .containsExactly(
            "02-15 国語/理科|定規、のり|作文||",
            "02-16 数学/社会|体操服|||連絡: 朝会",
            "02-17 英語/体育|筆|ノート||連絡: 部活なし/連絡: 雨天決行");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"弁当（持参不要）", "申込書（締切は金曜）", "避難訓練（集団下校）", "卒業式準備：5・6年", "作文は、職員室へ", "学年会計の集金"})
  void wordsThatOnlyLookLikeATagOrStaffMatterStayAsWritten(String words) {
    assertThat(shown(read(HEADER + LESSONS + ";行事|" + words))).contains("02-15 国語/理科||||" + words);
  }

  @Test
  void oneDaysTaggedHomeTimeLeavesTheOthersTheirs() {
    apply("1-A;|月|火|水" + LESSONS + ";下校|15:00|15:00|15:00");

    assertThat(shown(read(HEADER + LESSONS + ";行事||下校 13:30|")))
        .containsExactly("02-15 国語/理科|||15:00|", "02-16 数学/社会|||13:30|", "02-17 英語/体育|||15:00|");
  }

  @Test
  void whatOnlyAnEarlierPlanSaidDoesNotOutliveItsRevision() {
    apply("1-A;|月|火|水" + LESSONS + ";下校|15:00|15:00|15:00");
    apply("1-A;" + HEADER + LESSONS + ";行事||下校 13:30|;提出物|作文||");
    apply("1-A;" + HEADER + LESSONS + ";行事|朝会|下校 13:20|");

    assertThat(shown(read(HEADER + LESSONS + ";行事|||【持ってくるもの】筆")))
        .containsExactly("02-15 国語/理科|||15:00|", "02-16 数学/社会|||15:00|", "02-17 英語/体育|筆||15:00|");
    assertThat(shown(read(HEADER + "|2/18(木);持ち物|a|b|c|d"))).contains("02-16 数学/社会|b||13:20|");
  }

  @Test
  void aHeadingThatNamesARoomMayStillBeTheTeachersOwn() {
    assertThat(read(HEADER + LESSONS + ";教室での配慮;鈴木は前の席にする。").prose()).isEmpty();
  }

  @Test
  void aTimedRowMayBeALessonWithAnEventsNameOrTheHomeTime() {
    assertThat(
            shown(
                read(
                    HEADER + ";8:20|朝の連絡||;9:00|Math|Art|PE;1:00|Specials||;3:15|Home time|Club|")))
        .anyMatch(day -> day.startsWith("02-15 Math/Specials|||15:15|"))
        .anyMatch(day -> day.startsWith("02-16 Art||||") && day.contains("Club"));
  }

  @Test
  void aMessageToFamiliesIsKeptThoughItNamesATeacherOrAnotherTime() {
    String message = "担任より;17日(水)は下校後、15時30分から懇談会です。;集合場所：体育館";

    assertThat(read(HEADER + LESSONS + ";下校|2:40|2:40|2:40;" + message).prose())
        .isEqualTo(message.replace(';', '\n'));
  }

  @Test
  void aUnitFollowsItsSubjectAndAnUnknownRowIsNamed() {
    TimetableFile file = read(HEADER + ";1|国語|数学|;|詩|式|;2|理科|社会|;|石||;|給食|給食|;担当|青木||");

    assertThat(shown(file)).containsExactly("02-15 国語 詩/理科 石||||", "02-16 数学 式/社会||||");
    assertThat(file.remarks().toString()).contains("stay as they are: 2027-02-17", "B7 青木");
  }

  @Test
  void aRowThatThePlanLacksKeepsWhatTheDayHadButNoWrongHomeTime() {
    apply("1-A;|月|火|水" + LESSONS + ";3||美術|;持ち物|筆|絵の具|帽子;提出物|日記||;下校|14:00|15:00|14:00");

    assertThat(shown(read(HEADER + ";1||音楽|音楽;2|書写|書写|書写;提出物|||作文")))
        .containsExactly("02-15 /書写|筆||14:00|", "02-16 音楽/書写|絵の具|||", "02-17 音楽/書写|帽子|作文|14:00|");
  }

  @Test
  void daysThatHavePassedAreGivenButNotStored() {
    String plan = "1-A;|1/18(月)|1/19(火)|1/20(水)" + LESSONS;

    assertThat(apply(plan)).contains("Days that have passed are not saved: 1");
    assertThat(rows("day", "timetable_change"))
        .containsExactlyInAnyOrder("2027-01-19", "2027-01-20");
    assertThat(dates(read(plan))).hasSize(3);
  }

  @Test
  void aHolidayStandsUntilItsBoxIsTickedAndAnExportKeepsEverything() {
    String plan = "1-A;|2/22(月)|2/23(火)|2/24(水);行事||参観|休校;1|国語|数学|;提出物||作文|;宿題|音読||;下校||2:45|";
    apply("1-A;|月|火|水" + LESSONS + ";提出物|日記||;下校|14:00|15:00|14:00;行事|朝会||");
    apply(plan);
    LocalDate holiday = LocalDate.of(2027, 2, 23);
    assertThat(timetables().changes("1-A").get(holiday).despite()).isEmpty();

    apply(plan, "despite_days_off", "true");
    Timetables before = timetables();
    assertThat(before.changes("1-A").get(holiday).despite()).hasSize(1);
    assertThat(before.changes("1-A").get(holiday).ends()).isEqualTo(LocalTime.of(14, 45));

    moveToANewSchool();
    byte[] exported = TimetableExport.write(before).getBytes(UTF_8);
    PageForm.in(
            teacher,
            teacher.upload(page("timetable/import"), "all", exported).succeeded(),
            "content")
        .send()
        .succeeded();
    assertThat(timetables().changes("1-A")).isEqualTo(before.changes("1-A"));
    assertThat(timetables().week("1-A")).isEqualTo(before.week("1-A"));
  }

  @Test
  void whatIsForStaffStaysOutOfTheDaysAndTheProse() {
    TimetableFile file =
        read(
            HEADER
                + ";行事|職員会議・部活なし|出張（青木・田中）|校内研修のため短縮"
                + LESSONS
                + ";給食当番|山田|田中|;未提出者|鈴木||;職員行事|研修||;備考|山田さんは早退します。||"
                + ";よい週末を。;今週|4|3;反省;鈴木さんへの声かけが足りなかった。");

    assertThat(shown(file))
        .containsExactly("02-15 国語/理科||||部活なし", "02-16 数学/社会||||", "02-17 英語/体育||||校内研修のため短縮");
    assertThat(file.prose()).isEqualTo("よい週末を。");
    assertThat(file.remarks())
        .map(Message::key)
        .containsExactly("grid.teachers_own", "grid.for_staff", "timetable.cells_left_out");
    assertThat(file.remarks().toString()).contains("職員会議, 出張（青木・田中）");
    assertThat(read("週 案;" + HEADER + LESSONS + ";今週の重点：時間を記録させる。").prose()).isEmpty();
  }

  @Test
  void aRevisedPlanReplacesItsNotesAndPutsADroppedDayBack() {
    apply("1-A;" + HEADER + "|2/18(木);朝|読書|読書;1|国語|数学|英語|理科");
    String preview = apply("1-A;" + HEADER + ";朝|ドリル|;1|国語|数学|英語");

    assertThat(preview).contains("Back to the usual day");
    assertThat(timetables().changes("1-A").values())
        .map(Day::notes)
        .containsExactly("朝: ドリル", "", "");
  }

  @Test
  void aPlanThatIsPrintedTwiceGivesItsUnitsOnce() {
    String plan = "|2/15(月)|2/16(火);1|国語|数学;内容|詩|式;2|理科|社会;";

    assertThat(shown(read(plan + plan))).contains("02-15 国語 詩/理科||||");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "時間割（4月第2週から）;|月|火;1|社会・地理・歴史|数学",
        "Timetable from week of 5 April;|月|火;1|社会・地理・歴史|数学",
        "weekday|lesson;Mon|社会・地理・歴史",
        "weekday|period|lesson|start time|ends;Mon|1|社会・地理・歴史|8:50|9:35"
      })
  void aUsualWeekIsNotReadByAPlansRules(String table) {
    Day monday = read(table).week("1-A", timetables()).get(DayOfWeek.MONDAY);

    assertThat(monday.lessons()).isEqualTo("社会・地理・歴史");
    assertThat(monday.ends()).isNull();
  }

  /** Gives the preview. */
  private String apply(String table, String... fields) {
    String preview = teacher.upload(page("timetable/import"), "plan", pasted(table)).succeeded();
    PageForm.in(teacher, preview, "content").send(fields).succeeded();
    return preview;
  }

  private TimetableFile read(String table) {
    return read(pasted(table));
  }

  private TimetableFile read(byte[] file) {
    return TimetableFile.read(file, timetables().classes(), TODAY, "1-A");
  }

  private SortedMap<LocalDate, Day> dates(TimetableFile file) {
    return file.dates("1-A", timetables());
  }

  private List<String> shown(TimetableFile file) {
    return dates(file).entrySet().stream().map(WeekPlanTest::shown).toList();
  }

  private static String shown(Map.Entry<LocalDate, Day> dated) {
    Day day = dated.getValue();
    return Stream.of(
            day.noSchool() ? "off" : day.lessons(),
            day.bring(),
            day.due(),
            Objects.toString(day.ends(), ""),
            day.notes())
        .collect(Collectors.joining("|", dated.getKey().toString().substring(5) + " ", ""))
        .replace('\n', '/');
  }

  private Timetables timetables() {
    return console.arrange(
        Write.inSchool(
            Role.TEACHER,
            school,
            "timetable.imported",
            change -> {
              change.audit("");
              return Timetables.of(change);
            }));
  }

  private static byte[] pasted(String table) {
    return table.replace('|', '\t').replace(';', '\n').getBytes(UTF_8);
  }

  private static byte[] sample(String name) throws IOException {
    return Resources.toByteArray(Resources.getResource("weeks/" + name));
  }
}
