package org.asunani.staff.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Files;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.asunani.notice.Notice;
import org.asunani.staff.table.FileText;
import org.asunani.staff.write.Refusal;

/** A PDF's text as one notice, or as numbered parts where it is too long for one. */
final class PdfText {
  static final int MAX_PAGES = 200;

  /** Letters and drawing steps. A small file can repeat a part of itself without end. */
  private static final int MAX_STEPS = 2_000_000;

  private static final int MAX_LETTERS_A_PAGE = 100_000;

  /** Many PDF writers store 日 or 月 as the look-alike dictionary radical, which no search finds. */
  private static final Pattern RADICAL = Pattern.compile("[\\u2E80-\\u2FDF]");

  private PdfText() {}

  static boolean isPdf(byte[] file) {
    return new String(file, 0, Math.min(file.length, 64), ISO_8859_1).strip().startsWith("%PDF-");
  }

  static List<Draft> drafts(String fileName, byte[] file, String heading) {
    String text = searchable(text(file));
    if (text.codePoints().noneMatch(Character::isLetter)) {
      throw Refusal.invalid("file", "import.pdf_without_text");
    }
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

  private static String text(byte[] file) {
    try (PDDocument document = new BoundedPdfParser(file).parse()) {
      if (document.getNumberOfPages() > MAX_PAGES) {
        throw Refusal.of(Refusal.Code.TOO_LARGE, "import.pdf_too_long", MAX_PAGES);
      }
      var stripper = new BoundedStripper();
      stripper.setSortByPosition(true);
      return stripper.getText(document);
    } catch (InvalidPasswordException e) {
      throw Refusal.invalid("file", "import.pdf_locked");
    } catch (Refusal e) {
      throw e;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw Refusal.invalid("file", "import.bad_pdf");
    }
  }

  private static String searchable(String text) {
    String ordinary =
        RADICAL
            .matcher(text)
            .replaceAll(m -> Normalizer.normalize(m.group(), Normalizer.Form.NFKC));
    return FileText.tidy(ordinary).replaceAll("\\h++", " ").replaceAll(" ?\n[ \n]*+", "\n");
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

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
      step();
      super.processOperator(operator, operands);
    }

    @Override
    protected void processTextPosition(TextPosition letter) {
      step();
      super.processTextPosition(letter);
    }

    private void step() {
      if (++steps > MAX_STEPS || getCharactersByArticle().get(0).size() > MAX_LETTERS_A_PAGE) {
        throw Refusal.of(Refusal.Code.TOO_LARGE, "import.pdf_too_long", MAX_PAGES);
      }
    }
  }
}
