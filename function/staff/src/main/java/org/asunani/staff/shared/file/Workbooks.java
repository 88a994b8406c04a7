package org.asunani.staff.shared.file;

import com.google.common.io.ByteStreams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.NumberToTextConverter;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.model.StylesTable;
import org.apache.xmlbeans.XmlException;
import org.asunani.staff.shared.input.Refusal;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTSheet;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTWorkbook;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.STSheetState;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.WorkbookDocument;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** The visible sheets of an Excel file. Formulas are not run: their saved results are read. */
final class Workbooks {
  /** Japanese Excel's built-in date formats, which a file names by number alone. */
  private static final List<Integer> JAPANESE_DATE_FORMATS =
      List.of(27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58);

  /** POI holds these parts as trees, at many times their size. Real ones are a few kilobytes. */
  private static final Pattern TREE_PART =
      Pattern.compile("(?i)styles|theme|workbook|content_types|\\.rels$");

  private static final int MAX_TREE_BYTES = 4 << 20;

  private Workbooks() {}

  /** Streams each sheet, since a whole workbook in memory takes many times its size. */
  static List<Sheet> readXlsx(byte[] file) {
    try {
      requireUnpackedSize(file);
      OPCPackage parts = OPCPackage.open(new ByteArrayInputStream(file));
      try {
        return sheetsOf(parts);
      } finally {
        parts.revert();
      }
    } catch (Refusal e) {
      throw e;
    } catch (IOException
        | OpenXML4JException
        | SAXException
        | XmlException
        | ParserConfigurationException
        | RuntimeException e) {
      throw Refusal.invalid("file", "file.bad_workbook");
    }
  }

  /** Excel 97-2003. It is not compressed, so the file's size bounds it. */
  static List<Sheet> readXls(byte[] file) {
    try (var book = new HSSFWorkbook(new ByteArrayInputStream(file))) {
      var values = new Values(book.getInternalWorkbook().isUsing1904DateWindowing());
      List<Sheet> sheets = new ArrayList<>();
      for (int i = 0; i < book.getNumberOfSheets(); i++) {
        if (!book.isSheetHidden(i) && !book.isSheetVeryHidden(i)) {
          var grid = new Grid();
          book.getSheetAt(i)
              .forEach(row -> row.forEach(cell -> grid.put(cell.getAddress(), values.of(cell))));
          book.getSheetAt(i).getMergedRegions().forEach(grid::fillDown);
          sheets.add(grid.toSheet(book.getSheetName(i)));
        }
      }
      return sheets;
    } catch (Refusal e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw Refusal.invalid("file", "file.bad_workbook");
    }
  }

  /** Counts what really comes out, whatever sizes the archive declares. */
  private static void requireUnpackedSize(byte[] file) throws IOException {
    long left = FileText.MAX_UNPACKED_BYTES;
    long treeBytes = 0;
    try (var zip = new ZipArchiveInputStream(new ByteArrayInputStream(file))) {
      for (var part = zip.getNextEntry(); part != null; part = zip.getNextEntry()) {
        long size = ByteStreams.exhaust(ByteStreams.limit(zip, left + 1));
        left -= size;
        treeBytes += TREE_PART.matcher(part.getName()).find() ? size : 0;
        if (left < 0) {
          throw FileText.unpacksTooLarge();
        }
        if (treeBytes > MAX_TREE_BYTES) {
          throw Refusal.of(Refusal.Code.TOO_LARGE, "file.too_many_styles");
        }
      }
    }
  }

  private static List<Sheet> sheetsOf(OPCPackage parts)
      throws IOException,
          OpenXML4JException,
          SAXException,
          XmlException,
          ParserConfigurationException {
    var reader = new XSSFReader(parts);
    CTWorkbook book = WorkbookDocument.Factory.parse(reader.getWorkbookData()).getWorkbook();
    var values = new Values(book.isSetWorkbookPr() && book.getWorkbookPr().getDate1904());
    // Without the reading aids that Japanese Excel keeps beside each text.
    var strings = new ReadOnlySharedStringsTable(parts, /* includePhoneticRuns= */ false);
    StylesTable styles = reader.getStylesTable();
    if (styles != null) {
      JAPANESE_DATE_FORMATS.forEach(id -> styles.putNumberFormat(id.shortValue(), "yyyy-mm-dd"));
    }
    List<Sheet> sheets = new ArrayList<>();
    for (CTSheet sheet : book.getSheets().getSheetList()) {
      if (sheet.getState() != STSheetState.VISIBLE) {
        continue;
      }
      var grid = new Grid();
      XMLReader xml = XMLHelper.newXMLReader();
      xml.setContentHandler(
          new XSSFSheetXMLHandler(styles, strings, grid, values, /* formulasNotResults= */ false) {
            @Override
            public void startElement(String uri, String name, String qualified, Attributes with)
                throws SAXException {
              if (name.equals("mergeCell")) {
                grid.fillDown(CellRangeAddress.valueOf(with.getValue("ref")));
              }
              super.startElement(uri, name, qualified, with);
            }
          });
      try (InputStream data = reader.getSheet(sheet.getId())) {
        xml.parse(new InputSource(data));
      }
      sheets.add(grid.toSheet(sheet.getName()));
    }
    return sheets;
  }

  /** A date keeps its year and a number its digits, however the sheet displays them. */
  private static final class Values extends DataFormatter {
    private final boolean from1904;

    Values(boolean from1904) {
      super(Locale.US);
      this.from1904 = from1904;
    }

    String of(Cell cell) {
      boolean formula = cell.getCellType() == CellType.FORMULA;
      return switch (formula ? cell.getCachedFormulaResultType() : cell.getCellType()) {
        case NUMERIC ->
            formatRawCellContents(
                cell.getNumericCellValue(),
                cell.getCellStyle().getDataFormat(),
                String.valueOf(cell.getCellStyle().getDataFormatString()));
        case STRING -> cell.getStringCellValue();
        case BOOLEAN -> cell.getBooleanCellValue() ? "TRUE" : "FALSE";
        case ERROR -> "#VALUE!";
        default -> "";
      };
    }

    @Override
    public String formatRawCellContents(double value, int formatId, String format) {
      if (value >= 0
          && (JAPANESE_DATE_FORMATS.contains(formatId)
              || DateUtil.isADateFormat(formatId, format))) {
        var moment = DateUtil.getLocalDateTime(value, from1904, /* roundSeconds= */ true);
        String day = value < 1 ? "" : moment.toLocalDate().toString();
        return value % 1 == 0 ? day : (day + " " + moment.toLocalTime()).strip();
      }
      return format.contains("%")
          ? super.formatRawCellContents(value, formatId, format)
          : NumberToTextConverter.toText(value);
    }
  }
}
