package org.asunani.staff.files.table;

import java.time.LocalDateTime;
import java.time.chrono.JapaneseChronology;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.util.NumberToTextConverter;
import org.asunani.staff.files.table.CellText.Strike;

/** Spells out a workbook's numbers. A date keeps its year and a number its digits. */
final class CellNumbers {
  /** Japanese Excel's built-in formats, which a file names by number alone. */
  private static final List<Integer> BUILT_IN_DATES =
      List.of(27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58);

  private static final Map<Integer, String> BUILT_IN_TIMES = Map.of(32, "h時mm分", 33, "h時mm分ss秒");

  /** Excel's own bound. */
  private static final int MAX_FORMAT_CHARS = 255;

  private static final int FIRST_DAY_OF_YEAR_10000 = 2_958_466;

  private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|\\\\.|\\[[^]]*]|[_*].");
  private static final Pattern NUMBER_CODE = Pattern.compile("(?i)general|g/標準|[0#?@]");
  private static final Pattern DATE_CODE =
      Pattern.compile("(?i)am/pm|午前/午後|a{3,}|g+|e+|y+|m+|d+|h+|s+");
  private static final Pattern TOKEN = Pattern.compile(LITERAL + "|" + DATE_CODE);

  private final DataFormatter percentages = new DataFormatter(Locale.US);
  private final boolean from1904;

  CellNumbers(boolean from1904) {
    this.from1904 = from1904;
  }

  CellText read(double value, int formatId, String code) {
    String format =
        BUILT_IN_TIMES.getOrDefault(formatId, code.length() > MAX_FORMAT_CHARS ? "" : code);
    if (value >= 0 && value < FIRST_DAY_OF_YEAR_10000 && !format.equals("General")) {
      var moment = DateUtil.getLocalDateTime(value, from1904, /* roundSeconds= */ true);
      String day = value < 1 ? "" : moment.toLocalDate().toString();
      String iso = value % 1 == 0 ? day : (day + " " + moment.toLocalTime()).strip();
      if (BUILT_IN_DATES.contains(formatId) || DateUtil.isADateFormat(formatId, format)) {
        return CellText.plain(iso);
      }
      String first = format.split(";", -1)[0];
      String codes = LITERAL.matcher(first).replaceAll("");
      if (DATE_CODE.matcher(codes).find() && !NUMBER_CODE.matcher(codes).find()) {
        // WEEKDAY() gives 1 to 7, shown as days of January 1900, for which Excel is a day out.
        boolean early = !from1904 && value < 61;
        return new CellText(
            shown(early ? moment.minusDays(1) : moment, first), early ? "" : iso, Strike.NONE);
      }
    }
    String digits =
        format.contains("%")
            ? percentages.formatRawCellContents(value, formatId, format)
            : NumberToTextConverter.toText(value);
    return CellText.plain(digits);
  }

  /** POI does not know the codes for eras (ggge) and weekdays (aaa), nor 時 and 分. */
  private static String shown(LocalDateTime moment, String format) {
    var text = new StringBuilder();
    boolean twelveHours = format.matches("(?is).*(am/pm|午前/午後).*");
    boolean afterHour = false;
    Matcher token = TOKEN.matcher(format);
    while (token.find()) {
      String code = token.group().toLowerCase(Locale.ROOT);
      boolean two = code.length() > 1;
      String part =
          switch (code.charAt(0)) {
            case '"' -> token.group().replace("\"", "");
            case '\\' -> token.group().substring(1);
            case 'g' -> inEra(moment, code.length() < 3 ? "GGGGG" : "G");
            case 'e' -> inEra(moment, two ? "yy" : "y");
            case 'y' -> spell(moment, code.length() > 2 ? "yyyy" : "yy");
            case 'm' -> spell(moment, afterHour ? (two ? "mm" : "m") : (two ? "MM" : "M"));
            case 'd' -> spell(moment, code.length() > 2 ? "E" : code);
            case 'h' -> spell(moment, (twelveHours ? "h" : "H").repeat(two ? 2 : 1));
            case 's' -> spell(moment, two ? "ss" : "s");
            case 'a', '午' ->
                spell(moment, code.contains("/") ? "a" : code.length() > 3 ? "EEEE" : "E");
            default -> "";
          };
      afterHour |= code.startsWith("h");
      token.appendReplacement(text, Matcher.quoteReplacement(part));
    }
    return token.appendTail(text).toString();
  }

  private static String spell(LocalDateTime moment, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.JAPAN).format(moment);
  }

  private static String inEra(LocalDateTime moment, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.JAPAN)
        .withChronology(JapaneseChronology.INSTANCE)
        .format(moment.toLocalDate());
  }
}
