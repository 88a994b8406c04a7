package org.asunani.staff.files.document;

import java.util.List;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;

/**
 * The text of a file that is read as a whole.
 *
 * @param identity the same whenever the same file is read, whatever becomes of its layout
 * @param remarks what is left out, or should be checked
 */
public record Document(String text, String identity, List<Message> remarks) {
  static final int MAX_CHARS = 2_000_000;

  public Document {
    requireLength(text.length());
  }

  static void appendLine(StringBuilder text, String line) {
    requireLength((long) text.length() + line.length());
    text.append(line).append('\n');
  }

  static void requireLength(long chars) {
    if (chars > MAX_CHARS) {
      throw tooLong();
    }
  }

  static Refusal tooLong() {
    return Refusal.of(Refusal.Code.TOO_LARGE, "document.too_long");
  }
}
