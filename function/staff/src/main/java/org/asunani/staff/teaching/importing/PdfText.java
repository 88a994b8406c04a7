package org.asunani.staff.teaching.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Files;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;
import org.asunani.notice.Notice;
import org.asunani.staff.shared.file.FileText;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.text.Message;

/** A PDF's text as one notice, or as numbered parts where it is too long for one. */
final class PdfText {
  static final int MAX_PAGES = 200;

  /** Letters and drawing steps. A small file can repeat a part of itself without end. */
  private static final int MAX_STEPS = 2_000_000;

  private static final int MAX_LETTERS_A_PAGE = 100_000;

  /** Many PDF writers store 日 or 月 as the look-alike dictionary radical, which no search finds. */
  private static final Pattern RADICAL = Pattern.compile("[\\u2E80-\\u2FDF]");

  /** A heading that is spread out, as in み そ し る, comes with spaces between its letters. */
  private static final Pattern LETTER_SPACING =
      Pattern.compile("(?<=J)(?<!JJ) (?=J)(?!JJ)".replace("J", "[ぁ-ヺー一-鿿]"));

  /** Held, so that its level lasts. It would log each flaw of each file as the service's own. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("org.apache.pdfbox");

  static {
    LIBRARY_LOG.setLevel(Level.OFF);
  }

  private final String text;
  private final int lostLetters;

  private PdfText(String text, int lostLetters) {
    if (text.codePoints().noneMatch(Character::isLetter)) {
      throw Refusal.invalid("file", "import.pdf_without_text");
    }
    this.text = text;
    this.lostLetters = lostLetters;
  }

  static boolean isPdf(byte[] file) {
    return new String(file, 0, Math.min(file.length, 64), ISO_8859_1).strip().startsWith("%PDF-");
  }

  List<Message> remarks() {
    return lostLetters == 0 ? List.of() : List.of(Message.of("import.pdf_lost", lostLetters));
  }

  List<Draft> drafts(String fileName, String heading) {
    String name = heading.isEmpty() ? Files.getNameWithoutExtension(fileName) : heading;
    String title = Draft.shorten(Draft.oneLine(FileText.tidy(name)), Notice.MAX_TITLE_CHARS - 12);
    // Not the name: next month's newsletter is often saved under the same one.
    String content = Hashing.sha256().hashString(text, UTF_8).toString();
    List<String> parts = parts(text);
    List<Draft> drafts = new ArrayList<>();
    for (int n = 1; n <= parts.size(); n++) {
      String numbered = parts.size() == 1 ? title : title + " (" + n + "/" + parts.size() + ")";
      drafts.add(
          new Draft(
              n,
              "",
              content,
              numbered.isEmpty() ? "PDF" : numbered,
              parts.get(n - 1),
              "",
              null,
              null,
              null));
    }
    return drafts;
  }

  /** In the order in which it was written, which keeps columns and table cells together. */
  static PdfText read(byte[] file) {
    try (PDDocument document = new BoundedPdfParser(file).parse()) {
      if (document.getNumberOfPages() > MAX_PAGES) {
        throw Refusal.of(Refusal.Code.TOO_LARGE, "import.pdf_too_long", MAX_PAGES);
      }
      var stripper = new BoundedStripper();
      String text = searchable(stripper.getText(document));
      return new PdfText(text, stripper.lostLetters);
    } catch (InvalidPasswordException e) {
      throw Refusal.invalid("file", "import.pdf_locked");
    } catch (Refusal e) {
      throw e;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw Refusal.invalid("file", "import.bad_pdf");
    }
  }

  static String searchable(String text) {
    String ordinary =
        RADICAL
            .matcher(text)
            .replaceAll(m -> Normalizer.normalize(m.group(), Normalizer.Form.NFKC));
    String spaced =
        FileText.tidy(ordinary).replaceAll("\\h++", " ").replaceAll(" ?\n[ \n]*+", "\n");
    return LETTER_SPACING.matcher(spaced).replaceAll("");
  }

  /** Cut at line ends, where there are any. */
  private static List<String> parts(String text) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    while (text.length() - start > Notice.MAX_BODY_CHARS) {
      int limit = text.offsetByCodePoints(start + Notice.MAX_BODY_CHARS, -1);
      int lineEnd = text.lastIndexOf('\n', limit);
      int end = lineEnd > start ? lineEnd : limit;
      parts.add(text.substring(start, end).strip());
      start = end;
    }
    parts.add(text.substring(start).strip());
    return parts;
  }

  private static final class BoundedStripper extends PDFTextStripper {
    private int steps;
    private int lostLetters;

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
      step();
      super.processOperator(operator, operands);
    }

    @Override
    protected void showGlyph(Matrix place, PDFont font, int code, Vector advance)
        throws IOException {
      step();
      if (font.toUnicode(code) == null) {
        lostLetters++;
      }
      super.showGlyph(place, font, code, advance);
    }

    private void step() {
      if (++steps > MAX_STEPS || getCharactersByArticle().get(0).size() > MAX_LETTERS_A_PAGE) {
        throw Refusal.of(Refusal.Code.TOO_LARGE, "import.pdf_too_long", MAX_PAGES);
      }
    }
  }
}
