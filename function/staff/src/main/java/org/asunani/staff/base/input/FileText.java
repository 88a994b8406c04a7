package org.asunani.staff.base.input;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.ByteOrderMark;
import org.mozilla.universalchardet.Constants;
import org.mozilla.universalchardet.UniversalDetector;

/** The bounds and the tidying that every imported file gets. */
public final class FileText {
  public static final int MAX_BYTES = 10 * 1024 * 1024;

  /** For the compressed parts of a workbook or a PDF. */
  public static final int MAX_UNPACKED_BYTES = 5 * MAX_BYTES;

  private static final String SHIFT_JIS = "windows-31j";
  private static final Pattern JAPANESE_WORD = Pattern.compile("[ぁ-ー一-鿿]{2}");
  private static final Pattern LINE_END = Pattern.compile("\\R");
  private static final Pattern UNPRINTABLE =
      Pattern.compile("\\e\\[[0-9;]{0,20}m|[\\p{Cc}\\p{Cs}\\u200B\\uFEFF&&[^\\n\\t]]");
  private static final CharMatcher DASH = CharMatcher.anyOf("‐‑‒–—―−");
  private static final CharMatcher SPACING = CharMatcher.whitespace().or(CharMatcher.anyOf("_-"));

  private FileText() {}

  /** Reads no more than it takes to see that the file is too large. */
  public static byte[] bytes(InputStream file) throws IOException {
    byte[] bytes = file.readNBytes(MAX_BYTES + 1);
    requireSize(bytes);
    return bytes;
  }

  public static void requireSize(byte[] file) {
    if (file.length > MAX_BYTES) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "file.too_large", MAX_BYTES >> 20);
    }
    if (file.length == 0) {
      throw Refusal.invalid("file", "file.empty");
    }
  }

  public static Refusal unpacksTooLarge() {
    return Refusal.of(Refusal.Code.TOO_LARGE, "file.unpacks_too_large", MAX_UNPACKED_BYTES >> 20);
  }

  public static String decode(byte[] file) {
    try {
      String charset =
          isUtf8(file) ? "UTF-8" : UniversalDetector.detectCharset(new ByteArrayInputStream(file));
      // What people call Shift_JIS is Windows' superset. Java's own has no ①, Ⅰ or 髙.
      boolean windows = charset == null || charset.equals(Constants.CHARSET_SHIFT_JIS);
      String text = new String(file, windows ? SHIFT_JIS : charset);
      if (text.contains("\uFFFD")) {
        throw Refusal.invalid("file", "file.not_text");
      }
      // From a few words the detector may guess wrongly, and students would be shown gibberish.
      if (!windows && !charset.startsWith("UTF") && isAlsoJapanese(file)) {
        throw Refusal.invalid("file", "file.unclear_encoding", charset);
      }
      return CharMatcher.is(ByteOrderMark.UTF_BOM).trimLeadingFrom(text);
    } catch (IOException e) {
      throw Refusal.invalid("file", "file.not_text");
    }
  }

  /** Other encodings all but never pass for it, and the detector takes a lone 年 in it for Thai. */
  private static boolean isUtf8(byte[] file) {
    return Utf8.isWellFormed(file) && IntStream.range(0, file.length).anyMatch(at -> file[at] < 0);
  }

  private static boolean isAlsoJapanese(byte[] file) throws IOException {
    String text = new String(file, SHIFT_JIS);
    return !text.contains("\uFFFD") && JAPANESE_WORD.matcher(text).find();
  }

  /** One form of accents and line ends, no control characters, and no space around it. */
  public static String tidy(String text) {
    String printable = UNPRINTABLE.matcher(LINE_END.matcher(text).replaceAll("\n")).replaceAll("");
    return CharMatcher.whitespace().trimFrom(Normalizer.normalize(printable, Normalizer.Form.NFC));
  }

  /** Single spaces, and no empty lines. Released keys of documents are made from its result. */
  public static String closeUp(String text) {
    return text.replaceAll("\\h++", " ").replaceAll(" ?\n[ \n]*+", "\n");
  }

  /** Ordinary width, lower case and plain hyphens. */
  public static String plain(String text) {
    String narrow = Normalizer.normalize(text, Normalizer.Form.NFKC);
    return DASH.replaceFrom(narrow, '-').toLowerCase(Locale.ROOT).strip();
  }

  /** In plain form, and with 一 to 九 as digits. */
  public static String withDigits(String text) {
    String plain = plain(text);
    for (int digit = 1; digit <= 9; digit++) {
      plain = plain.replace("一二三四五六七八九".charAt(digit - 1), (char) ('0' + digit));
    }
    return plain;
  }

  /** The form in which names are compared: case, width and spacing do not matter. */
  public static String fold(String name) {
    return SPACING.removeFrom(plain(name));
  }
}
