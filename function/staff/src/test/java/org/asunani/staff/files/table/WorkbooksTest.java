package org.asunani.staff.files.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellUtil;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.asunani.staff.files.table.Table.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbooksTest {
  private static final List<String> HEADERS = List.of("date", "title", "body");
  private static final int JAPANESE_MONTH_AND_DAY = 56;
  private static final int THOUSANDS = 3;

  @ParameterizedTest
  @ValueSource(strings = {"xlsx", "xlsx from 1904", "xls"})
  void datesKeepTheirYearNumbersTheirDigitsAndMergedCellsFillTheirRows(String kind)
      throws IOException {
    Workbook book = kind.equals("xls") ? new HSSFWorkbook() : new XSSFWorkbook();
    if (kind.endsWith("1904")) {
      ((XSSFWorkbook) book).getCTWorkbook().getWorkbookPr().setDate1904(true);
    }
    sheet(book, "Read me", "Fill in the next sheet");
    sheet(book, "Menu", "January", "", "date,title,grams", ",ごはん", ",みそしる");
    formatted(book, 0, JAPANESE_MONTH_AND_DAY).setCellValue(LocalDate.of(2027, 1, 20));
    formatted(book, 2, THOUSANDS).setCellValue(1234.5);
    book.getSheet("Menu").addMergedRegion(CellRangeAddress.valueOf("A4:A5"));

    Table table = read(book);

    assertThat(table.preamble()).containsExactly("January");
    assertThat(table.unreadSheets()).containsExactly("Read me");
    assertThat(table.rows())
        .containsExactly(
            new Row(4, List.of("2027-01-20", "ごはん", "1234.5")),
            new Row(5, List.of("2027-01-20", "みそしる", "")));
  }

  @Test
  void aSheetWithAColumnFewerIsNotPassedOver() {
    var book = new XSSFWorkbook();
    sheet(book, "January", "date,title,body", "1/20,Trip,Lunch");
    sheet(book, "February", "date,title", "2/20,Test");

    assertThatThrownBy(() -> read(book)).hasMessageContaining("January, February");
  }

  @Test
  void twoSheetsThatBothHoldTheTableAreRefusedUnlessOneIsHidden() throws IOException {
    var book = new XSSFWorkbook();
    sheet(book, "1-A", "title", "Trip");
    sheet(book, "1-B", "title", "Test");
    assertThatThrownBy(() -> read(book)).hasMessageContaining("1-A, 1-B");

    book.setSheetHidden(0, true);
    assertThat(read(book).rows()).containsExactly(new Row(2, List.of("Test")));
  }

  @ParameterizedTest
  @CsvSource({"sharedStrings, 51, unpacks to more than 50 MB", "styles, 5, too much formatting"})
  void aWorkbookThatUnpacksToFarMoreIsRefused(String part, int megabytes, String cause)
      throws IOException {
    var file = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(file)) {
      zip.putNextEntry(new ZipEntry("xl/" + part + ".xml"));
      zip.write(new byte[megabytes << 20]);
    }

    assertThatThrownBy(() -> Table.read(file.toByteArray(), HEADERS)).hasMessageContaining(cause);
  }

  @Test
  void oneLongTextInManyCellsCountsEachTime() {
    var book = new XSSFWorkbook();
    String[] lines = new String[2000];
    Arrays.fill(lines, new Random(1).ints(2900).mapToObj(n -> "" + n).collect(joining()));
    sheet(book, "Long", lines);

    assertThatThrownBy(() -> read(book)).hasMessageContaining("unpacks to more than 50 MB");
  }

  @Test
  void aWorkbookThatWasCutShortIsRefused() throws IOException {
    var book = new XSSFWorkbook();
    sheet(book, "Notices", "title", "Trip");
    byte[] file = bytes(book);

    assertThatThrownBy(() -> Table.read(Arrays.copyOf(file, file.length / 2), HEADERS))
        .hasMessageContaining("not a readable Excel workbook");
  }

  private static Cell formatted(Workbook book, int column, int format) {
    Cell cell = CellUtil.getCell(book.getSheet("Menu").getRow(3), column);
    var style = book.createCellStyle();
    style.setDataFormat((short) format);
    cell.setCellStyle(style);
    return cell;
  }

  private static void sheet(Workbook book, String name, String... lines) {
    var sheet = book.createSheet(name);
    for (int i = 0; i < lines.length; i++) {
      var row = sheet.createRow(i);
      String[] cells = lines[i].split(",");
      for (int column = 0; column < cells.length; column++) {
        row.createCell(column).setCellValue(cells[column]);
      }
    }
  }

  private static Table read(Workbook book) throws IOException {
    return Table.read(bytes(book), HEADERS);
  }

  private static byte[] bytes(Workbook book) throws IOException {
    var file = new ByteArrayOutputStream();
    book.write(file);
    return file.toByteArray();
  }
}
