package org.asunani.staff.files.table;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;
import org.asunani.text.DateWords;

/**
 * The apostrophe that keeps a spreadsheet from running a CSV cell as a formula, or from turning
 * school 0101 into 101 and class 1-1 into New Year's Day. Text that already looks guarded gets one
 * more, so that every cell is read back as it was.
 */
final class TextGuard {
  private static final Pattern FORMULA = Pattern.compile("'*+[=+\\-@＝＋－＠\\t\\r\\n]");

  private static final String FIGURES = "[\\d\\h.,:/()%$¥€£+\\-．，：／（）％＄￥－]";

  /** What Excel or LibreOffice, in Japanese or English, may take for a value. */
  private static final Pattern VALUE =
      Pattern.compile(
          """
          true | false
          | (?=\\D*+\\d) (?:
              FIGURES++ (?: e[+-]?\\d++ | [ap]m )?
            | FIGURES*+ MONTH FIGURES*+
            | (?:令和|平成|昭和)? (?:(?:\\d++|元)年)? \\d++月 (?:\\d++日)?
            | [rhs] \\d++ [./] \\d++ [./] \\d++
            | \\d++時 \\d++分 (?:\\d++秒)? )
          """
              .replace("FIGURES", FIGURES)
              .replace("MONTH", DateWords.ENGLISH_MONTHS.any()),
          Pattern.COMMENTS | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);

  /** Numbers and dates as we write them, which lose nothing by being taken for what they are. */
  private static final Pattern KEPT =
      Pattern.compile(
          "(?!.{17})(?:0|[1-9]\\d{0,10})(?:\\.\\d*[1-9])?|\\d{4}-\\d\\d-\\d\\d(?: \\d\\d:\\d\\d:\\d\\d)?");

  private TextGuard() {}

  static String againstFormula(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }

  static String againstAnyChange(String text) {
    return wouldChange(text) ? "'" + text : text;
  }

  static String remove(String cell) {
    return cell.startsWith("'") && wouldChange(cell) ? cell.substring(1) : cell;
  }

  private static boolean wouldChange(String text) {
    String bare = CharMatcher.is('\'').trimLeadingFrom(text);
    return FORMULA.matcher(text).lookingAt()
        || (VALUE.matcher(bare).matches() && !KEPT.matcher(bare).matches());
  }
}
