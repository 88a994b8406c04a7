package org.asunani.staff.files.document;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;

/**
 * The text of a file that is read as a whole.
 *
 * @param identity the same whenever the same file is read, whatever becomes of its layout
 * @param remarks what is left out, or should be checked
 * @param tables in the order in which they end
 */
public record Document(
    String text, String identity, List<Message> remarks, List<DocumentTable> tables) {
  static final int MAX_CHARS = 2_000_000;

  /** In square points: about 5 cm by 4. */
  static final double MAX_LOGO_AREA = 15_000;

  /** How a document says that its colours or its type carry a meaning. */
  private static final Pattern LEGEND =
      Pattern.compile(
          "(?i)網[かが掛]け|[赤青緑太](文?字|枠)(?![ァ-ー])|色(の?[付つ][きい]|分け|の(日|欄|文字|部分))"
              + "|[赤青緑黄灰]色(は|で示)|下線|凡例|shaded|highlighted|underlined"
              + "|in (bold|red|yellow|green|blue)(?![a-z])|colou?r.(key|coded)");

  public Document {
    requireLength(text.length());
  }

  public Document(String text, String identity, List<Message> remarks) {
    this(text, identity, remarks, List.of());
  }

  /** Of a file whose looks are lost. */
  static Document formatted(
      String text, String identity, Set<Message> remarks, List<DocumentTable> tables) {
    var legend = LEGEND.matcher(text).results().findFirst();
    legend.ifPresent(words -> remarks.add(Message.of("document.legend", words.group())));
    return new Document(text, identity, List.copyOf(remarks), tables);
  }

  /** Empty if the words show it already, or if students could not open it, which is remarked on. */
  static String address(String link, String words, Set<Message> remarks) {
    String bare = link.replaceFirst("(?i)^(https?://|mailto:|tel:)", "");
    if (bare.equals(link)) {
      remarks.add(Message.of("document.file_link"));
    }
    return bare.equals(link) || words.contains(bare.replaceFirst("/$", "")) ? "" : link;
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
