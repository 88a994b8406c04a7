package org.asunani.staff.base.input;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.ByteOrderMark;
import org.mozilla.universalchardet.Constants;
import org.mozilla.universalchardet.UniversalDetector;

/** The bounds on an imported file's size, and the decoding of its bytes as text. */
public final class FileBytes {
  public static final int MAX_BYTES = 10 * 1024 * 1024;

  /** For the compressed parts of a workbook or a PDF. */
  public static final int MAX_UNPACKED_BYTES = 5 * MAX_BYTES;

  private static final String SHIFT_JIS = "windows-31j";
  private static final Pattern JAPANESE_WORD = Pattern.compile("[ぁ-ー一-鿿]{2}");

  private FileBytes() {}

  /** Reads no more than it takes to see that the file is too large. */
  public static byte[] read(InputStream file) throws IOException {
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

  /** For all that one file unpacks or expands to. */
  public static Allowance unpackingAllowance() {
    return new Allowance(
        MAX_UNPACKED_BYTES,
        () ->
            Refusal.of(Refusal.Code.TOO_LARGE, "file.unpacks_too_large", MAX_UNPACKED_BYTES >> 20));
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
}
