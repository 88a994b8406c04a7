package org.asunani.staff.calendar.timetable.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.asunani.staff.SchoolPagesBase;
import org.asunani.staff.school.Classes;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.GridPage;
import org.asunani.testing.PageForm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Importing, copying and typing timetables. In the files here, a semicolon ends a line. */
class TimetableImportTest extends SchoolPagesBase {
  private static final List<String> WEEKS =
      List.of("1-A|1|国語/数学|", "1-A|2|/英語|", "1-B|1|理科/理科|", "1-B|2|社会|");
  private static final String GRID = "クラス,月1,月2,火1,火2;1-A,国語,数学,,英語;1-B,理科,理科,社会,";

  @ParameterizedTest
  @ValueSource(
      strings = {
        GRID,
        "Class,Day,Period,Subject,Room;1-a,Monday,1,国語,;1-a,Mon,2,数学,;1-A,tue,2,英語,;1B,Mon,1-2,理科,;1B,Tue,1,社会,",
        "時間割;;学年,組,曜日,時限,教科;１,Ａ,月,１限,国語;,,,２限,数学;,,火曜日,②,英語;,Ｂ,月,1・2,理科;,,火,一時間目,社会",
        "クラス,曜日,教科;1-A,月,国語、数学;1-A,火,、英語;1-B,月,理科、理科;1-B,火,社会",
        "令和8年度 時間割;,月,,火,;,1,2,1,2;1年A組,国語,数学,－,英語;,青木,上田,,江藤;1年B組,理科,理科,社会,;※火曜は短縮",
        "学年,組,,月,,,火,;,,1,2,3,1,2,3;1,A,国語,数学,,,英語,;,B,理科,理科,,社会,,",
        "曜日,校時,1-A,1-B;月,1,国語,理科;,2,数学,理科;火,1,,社会;,2,英語,",
        ",1-A,1-B;Mon 1,国語,理科;Mon 2,数学,理科;Tue 1,,社会;Tue 2,英語,",
        "一年A組の時間割;,月,火;1,国語,;給食,給食,給食;清掃,1-B,;2,数学,英語;;,1年B組 時間割;,月,火;1,理科,社会;2,理科,",
        "1-A,,,,1-B,,;,月,火,,,月,火;1,国語,,,1,理科,社会;2,数学,英語,,2,理科,",
        "1-A,月,火;1 (8:50-9:40),国語,;2 (9:50-10:40),数学,英語;1-B,月,火;1,理科,社会;2,理科,",
        "クラス,時限,月,火;1-A,1,国語,;,2,数学,英語;1-B,1,理科,社会;,2,理科,",
        "クラス,曜日,1限,2限,持ち物;1-A,月,国語,数学,;1-A,火,,英語,;1-B,月,理科,理科,;1-B,火,社会,,",
        "1-A;,1,2;月,国語,数学;火,,英語;1-B;,1,2;月,理科,理科;火,社会,",
        ",月,,火,;,1-A,1-B,1-A,1-B;1,国語,理科,,社会;2,数学,理科,英語,"
      })
  void everyLayoutGivesTheSameWeeks(String file) {
    apply(upload(lines(file).getBytes(Charset.forName("windows-31j"))));

    assertThat(weeks()).isEqualTo(WEEKS);
  }

  @Test
  void aMergedLessonFillsItsPeriodsAndAClassesSecondRowIsLeftOut() throws IOException {
    var book = new XSSFWorkbook();
    sheet(
        book,
        "全校",
        ",月,,火,;,1,2,1,2;1-A,国語,数学,,英語;,青木,上田,,江藤;1-B,理科,,社会,",
        "B1:C1",
        "D1:E1",
        "A3:A4",
        "B5:C5");
    sheet(book, "メモ", "4月に見直す");

    Response preview = upload(bytes(book));
    apply(preview);

    assertThat(weeks()).isEqualTo(WEEKS);
    assertThat(preview.body()).contains("left out (3): 全校!B4 青木", "are left out: メモ");
  }

  @Test
  void eachClassMayHaveASheet() throws IOException {
    var book = new HSSFWorkbook();
    sheet(book, "1年A組", "2026年度 時間割;,月,火;1,国語,;2,数学,英語");
    sheet(book, "1-B", ",Mon,Tue;Period 1,理科,社会;Period 2,,;Bring,白衣,", "B2:B3");

    apply(upload(bytes(book)));

    assertThat(weeks()).contains("1-A|2|/英語|", "1-B|1|理科/理科|白衣");
  }

  @Test
  void eachYearGroupMayHaveASheet() throws IOException {
    var book = new HSSFWorkbook();
    sheet(book, "第１学年", ",月1,月2,火1,火2;A組,国語,数学,,英語;B組,理科,理科,社会,");

    apply(upload(bytes(book)));

    assertThat(weeks()).isEqualTo(WEEKS);
  }

  @Test
  void aClassNameThatExcelTurnedIntoADateIsFound() {
    console.arrange(Classes.add(school, "2-3"));

    apply(upload(",月1,月2;2月3日,国語,数学"));

    assertThat(weeks()).containsExactly("2-3|1|国語/数学|");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ",月1,月2;1-A,国語,数学;1-Z,国語,数学 | Cell A3: The school has no class",
        ",月1,月2;1-A,国語,数学;1-A,英語,数学 | Cell B3: Period 1 of this class and day has another lesson in B2",
        "1-A;,月,火;1,国語,数学;3年Z組;,月,火;1,国語,数学 | Cell A4: The school has no class",
        "クラス,時限,月,火;1-A,1,国語,;,2,国語,;ひまわり,1,国語,;,2,国語, | Cell A4: The school has no class",
        ",月,火;1,国語,数学 | Cell B1: No class is named",
        "1-A,月,火;1,国語,数学;2眼,国語,数学 | Cell A3:",
        "class,day,period,lesson;1-A,Mon,1,Art;1-A,Mnday,1,Art | Cell B3:",
        "class,day,period,lesson;1-A,Mon,99,Art | is not a period",
        "class,weekday,date,period,lesson;1-A,Mon,2027-01-20,1,Art | Cell B2: 2027-01-20 is not a",
        "class,date,period,lesson;1-A,2037-01-20,1,Art | to a year from now",
        ",月1,月2;1-A,国語,#REF! | Cell C2: Its formula gives the error",
        "月1,月2,クラス;国語,数学,1-A | No lesson could be given a class",
        "class,day,period,lesson,week;1-A,Mon,1,Art,A;1-A,Mon,2,PE,B | only in some weeks",
        "クラス,曜日,時限,教科,備考;1-A,月,1,国語,;1-A,月,2,美術,隔週 | only in some weeks",
        "class,date,period,lesson,x;1-A,2027-01-25,1,Art,;1-A,2027-01-25,2,PE,Cancelled | not at all",
        "class,day,period,lesson,turn;1-A,Mon,1,Art,red;1-A,Mon,1,PE,blue | may tell them apart",
        "class,day,period,lesson;1-A,Mon,1,Art;Blue week;1-A,Mon,1,PE | may tell them apart",
        "class,day,period,lesson,valid from;1-A,Mon,1,Art,1/5;1-A,Mon,2,PE,4/5 | only in some weeks",
        "class,day,slot,lesson;1-A,Mon,3,Art;1-A,Tue,2,PE | There is no column",
        "class,day,lesson;1-A,Mon,Art;1-A,Mon,PE | Give each its period",
        "class,day,hour,lesson;1-A,Mon,8,Art;1-A,Mon,9,PE | holds times of day",
        "class,day,period,lesson;1-A,Mon,8.00,Art | not a time of day",
        "title,body;Trip,Tomorrow | No timetable was found"
      })
  void aBadCellIsNamed(String file, String message) {
    Response refused = upload(file);

    assertThat(refused.refusal()).isEqualTo("INVALID");
    assertThat(refused.body()).contains(message);
  }

  @Test
  void aRevisedFileKeepsThingsToBringAndARepeatChangesNothing() {
    week("1-A").send("lessons_1", "美術", "bring_1", "絵の具", "lessons_6", "補習").succeeded();

    apply(upload(GRID));

    assertThat(weeks()).contains("1-A|1|国語/数学|絵の具").hasSize(4);
    assertThat(upload(GRID).succeeded()).contains("would change: 0").doesNotContain("id=\"apply\"");
    assertThat(rows("action", "audit_event")).containsOnlyOnce("timetable.imported");
  }

  @Test
  void aDateChangesOnlyThePeriodsThatItNames() {
    apply(upload(GRID));
    week("1-A").send("bring_1", "辞書").succeeded();

    Response preview =
        upload(
            "クラス,日付,時限,教科,持ち物;1-A,1/25(月),2,体育,;1-B,2027/1/25,2,書写,筆;1-B,2027/1/26,,休校,;1-B,2027/1/4,1,書写,");
    apply(preview);

    assertThat(changes())
        .containsExactly(
            "1-A|2027-01-25|国語/体育|辞書|f", "1-B|2027-01-25|理科/書写|筆|f", "1-B|2027-01-26|||t");
    assertThat(weeks()).contains("1-A|1|国語/数学|辞書", "1-B|1|理科/理科|");
    assertThat(preview.body()).contains("days that have passed are left out: 1");
  }

  @Test
  void whatWasTypedAfterThePreviewIsShownBeforeItIsReplaced() {
    Response preview = upload(GRID);
    week("1-B").send("lessons_1", "書写").succeeded();

    Response again = PageForm.in(teacher, preview.body(), "content").send();

    assertThat(again.refusal()).isEqualTo("CONFLICT");
    assertThat(again.body()).contains("書写");
    assertThat(weeks()).containsExactly("1-B|1|書写|");
    PageForm.in(teacher, again.body(), "content").send().succeeded();
    assertThat(weeks()).isEqualTo(WEEKS);
  }

  @Test
  void theListThatIsWrittenGivesAnEmptySchoolTheSameTimetables() {
    week("1-A")
        .send(
            "lessons_1",
            "\n=1+1\n\n-\nArt, \"fine\"",
            "bring_1",
            "Kit\nHat",
            "bring_2",
            "+ pen",
            "lessons_3",
            "a\n".repeat(30),
            "lessons_4",
            "休み")
        .succeeded();
    day("2027-01-25").send("lessons", "\nPE", "bring", "").succeeded();
    day("2027-01-26").send("off", "true").succeeded();
    day("2027-01-27").send("lessons", "", "bring", "Lunch").succeeded();
    day("2027-01-28").send("bring", "Hat").succeeded();
    List<String> before = Stream.concat(weeks().stream(), changes().stream()).toList();
    byte[] file = teacher.get(page("timetable/import/present.csv")).succeeded().getBytes(UTF_8);
    assertThat(upload(file).succeeded()).contains("would change: 0");

    moveToANewSchool();
    apply(upload(file));

    assertThat(Stream.concat(weeks().stream(), changes().stream())).isEqualTo(before).hasSize(8);
    assertThat(before.get(0)).startsWith("1-A|1|/=1+1//-/");
  }

  @Test
  void aWeekIsCopiedToOtherClasses() {
    apply(upload(GRID));
    week("1-B").send("lessons_6", "補習").succeeded();
    PageForm copy = PageForm.open(teacher, page("timetable/copy?class=1-A"), "to");

    assertThat(copy.send().body()).contains("Choose at least one class");
    copy.send("to", "1-B").succeeded();

    assertThat(weeks()).containsExactly("1-A|1|国語/数学|", "1-A|2|/英語|", "1-B|1|国語/数学|", "1-B|2|/英語|");
  }

  @Test
  void twoLessonsInOnePeriodAreElectives() throws IOException {
    Response preview = upload(sample("timetable-electives.csv"));
    apply(preview);
    assertThat(weeks()).containsExactly("1-A|1|数学/音楽 / 美術|");
    assertThat(preview.body()).contains("taken as electives");

    apply(upload("class,day,period,lesson,room;1-A,Mon,1-2,Art,a;1-A,Mon,2,PE,b;1-A,Mon,2,Art,c"));
    assertThat(weeks()).containsExactly("1-A|1|Art/Art / PE|");
  }

  @ParameterizedTest
  @ValueSource(strings = {"担当教員", "使用教室", "Teacher Code", "Room No", "Activity Id"})
  void electivesDifferInTheirTeachersAndRooms(String header) {
    apply(upload("class,day,period,lesson," + header + ";,Mon;1-A,Mon,1,Art,a;1-A,Mon,1,PE,b"));
    assertThat(weeks()).containsExactly("1-A|1|Art / PE|");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Week ID", "Term ID", "Valid"})
  void lessonsThatAnUnknownColumnTellsApartAreNoElectives(String header) {
    String list = "class,day,period,lesson," + header + ";1-A,Mon,1,Art,1;1-A,Mon,1,PE,2";
    assertThat(upload(list).body()).contains("has another lesson").doesNotContain("as electives");
  }

  @Test
  void aListNamesALineAndAnUnheadedColumnThatItLeavesOut() {
    assertThat(upload("class,day,period,lesson,;1-A,Mon,1,Art,x;,,,,Blue week").body())
        .contains("E3 Blue week", "columns are left out: E");
  }

  @Test
  void alternatingWeeksOnTwoSheetsAreNoElectives() throws IOException {
    var book = new HSSFWorkbook();
    sheet(book, "A", "class,day,period,lesson;1-A,Mon,1,Art");
    sheet(book, "B", "class,day,period,lesson;1-A,Mon,1,PE");
    assertThat(upload(bytes(book)).body()).contains("has another lesson in A!D2");
  }

  @Test
  void aWeeksNumberBesideADateChangesNothing() {
    apply(upload("class,week,date,period,lesson;1-A,4,2027-01-25,1,Art;1-A,5,2027-02-01,1,PE"));
    assertThat(changes()).hasSize(2);
  }

  @Test
  void anotherToolsExportIsReadByItsHeadersOrRefusedForItsCause() throws IOException {
    apply(upload(sample("fet-hour-column.csv")));
    assertThat(weeks()).containsExactly("1-A|1|PE/Art/Maths|");

    assertThat(upload(sample("fet-export.csv")).body()).contains("holds times of day");
    assertThat(upload(sample("untis-GPU001.TXT")).body()).contains("lacks the headers", "7a");
  }

  private GridPage week(String className) {
    return GridPage.usualWeek(teacher, school, className);
  }

  private GridPage day(String date) {
    return GridPage.day(teacher, school, "1-A", date);
  }

  private Response upload(String file) {
    return upload(lines(file).getBytes(UTF_8));
  }

  private Response upload(byte[] file) {
    return teacher.upload(page("timetable/import"), "timetable", file);
  }

  private void apply(Response preview) {
    PageForm.in(teacher, preview.succeeded(), "content").send().succeeded();
  }

  private List<String> weeks() {
    return rows("class_name, weekday, replace(lessons, chr(10), '/'), bring", "timetable_day")
        .stream()
        .sorted()
        .toList();
  }

  private List<String> changes() {
    return rows(
            "class_name, day, replace(lessons, chr(10), '/'), bring, no_school", "timetable_change")
        .stream()
        .sorted()
        .toList();
  }

  private static byte[] sample(String name) throws IOException {
    return Resources.toByteArray(Resources.getResource("lists/" + name));
  }

  private static String lines(String file) {
    return file.replace(";", "\r\n");
  }

  private static void sheet(Workbook book, String name, String cells, String... merged) {
    Sheet sheet = book.createSheet(name);
    for (String line : cells.split(";", -1)) {
      Row row = sheet.createRow(sheet.getPhysicalNumberOfRows());
      for (String text : line.split(",", -1)) {
        row.createCell(row.getPhysicalNumberOfCells()).setCellValue(text);
      }
    }
    for (String range : merged) {
      sheet.addMergedRegion(CellRangeAddress.valueOf(range));
    }
  }

  private static byte[] bytes(Workbook book) throws IOException {
    try (book) {
      var out = new ByteArrayOutputStream();
      book.write(out);
      return out.toByteArray();
    }
  }
}
