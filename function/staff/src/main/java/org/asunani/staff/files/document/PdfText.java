package org.asunani.staff.files.document;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.HashMultiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.pdmodel.interactive.action.PDActionGoTo;
import org.apache.pdfbox.pdmodel.interactive.action.PDActionURI;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationLink;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;
import org.asunani.staff.base.input.Allowance;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;

/** Reads a PDF's letters and lines, page by page and within bounds. */
public final class PdfText {
  private static final int MAX_PAGES = 200;
  private static final int MAX_LETTERS_A_PAGE = 100_000;

  /** Held, so that its level lasts. It would log each flaw of each file as the service's own. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("org.apache.pdfbox");

  static {
    LIBRARY_LOG.setLevel(Level.OFF);
  }

  private PdfText() {}

  public static boolean isPdf(byte[] file) {
    return new String(file, 0, Math.min(file.length, 64), ISO_8859_1).strip().startsWith("%PDF-");
  }

  public static Document read(byte[] file) {
    return open(file, new PageReader()::read);
  }

  /** Refuses one that is cut short, locked or unreadable. Its pages may hold anything. */
  public static void requireOpens(byte[] file) {
    open(file, (document, parser) -> document);
  }

  private interface Reader<T> {
    T read(PDDocument document, BoundedPdfParser parser) throws IOException;
  }

  @CanIgnoreReturnValue
  private static <T> T open(byte[] file, Reader<T> reader) {
    // PDFBox would rebuild a file that was cut short from the pages that are left.
    String raw = new String(file, ISO_8859_1);
    if (raw.lastIndexOf("%%EOF") <= raw.lastIndexOf(" obj")) {
      throw Refusal.invalid("file", "document.cut_pdf");
    }
    try {
      var parser = new BoundedPdfParser(file);
      try (PDDocument document = parser.parse()) {
        if (document.getNumberOfPages() > MAX_PAGES) {
          throw tooLong();
        }
        return reader.read(document, parser);
      }
    } catch (InvalidPasswordException e) {
      throw Refusal.invalid("file", "import.pdf_locked");
    } catch (Refusal e) {
      throw e;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw Refusal.invalid("file", "import.bad_pdf");
    }
  }

  static Refusal tooLong() {
    return Refusal.of(Refusal.Code.TOO_LARGE, "import.pdf_too_long", MAX_PAGES);
  }

  private static final class PageReader extends PDFTextStripper {
    /** Letters and drawing steps. A small file can repeat a part of itself without end. */
    private final Allowance steps = new Allowance(2_000_000, PdfText::tooLong);

    private final PdfLayout layout = new PdfLayout();
    private final StringWriter plain = new StringWriter();
    private final Set<String> links = new LinkedHashSet<>();
    private double pictureArea;
    private final List<String> pictured = new ArrayList<>();
    private final Set<String> textless = new LinkedHashSet<>();
    private DrawnLines drawnLines = new DrawnLines(this);
    private int lostLetters;

    Document read(PDDocument document, BoundedPdfParser parser) throws IOException {
      // Struck off as they are read, since PDFBox passes over a page whose content is missing.
      IntStream.rangeClosed(1, document.getNumberOfPages()).forEach(n -> textless.add("" + n));
      writeText(document, plain);
      String asWritten = PdfPhrases.searchable(plain.toString());
      boolean damaged = parser.damaged && !document.isEncrypted();
      if (asWritten.codePoints().noneMatch(Character::isLetter)) {
        throw Refusal.invalid("file", damaged ? "import.bad_pdf" : "import.pdf_without_text");
      }
      if (damaged) {
        layout.remarks.add(Message.of("document.damaged_pdf"));
      }
      if (lostLetters > 0) {
        layout.remarks.add(Message.of("import.pdf_lost", lostLetters));
      }
      Message.listing("document.pages_without_text", List.copyOf(textless))
          .ifPresent(layout.remarks::add);
      Message.listing("document.page_pictures", pictured).ifPresent(layout.remarks::add);
      String text = layout.text() + "\n" + String.join("\n", links);
      return Document.formatted(
          FileText.closeUp(FileText.tidy(text)), asWritten, layout.remarks, layout.endedTables);
    }

    @Override
    protected void startPage(PDPage page) {
      drawnLines = new DrawnLines(this);
      pictureArea = 0;
    }

    @Override
    protected void writePage() throws IOException {
      int start = plain.getBuffer().length();
      super.writePage();
      String text = plain.getBuffer().substring(start);
      if (text.isBlank()) {
        return;
      }
      textless.remove(String.valueOf(getCurrentPageNo()));
      if (pictureArea > Document.MAX_LOGO_AREA) {
        pictured.add(String.valueOf(getCurrentPageNo()));
      }
      for (var note : getCurrentPage().getAnnotations()) {
        steps.take(1 + text.length() / 100);
        if (!(note instanceof PDAnnotationLink link)) {
          layout.remarks.add(Message.of("document.annotations"));
        } else if (link.getAction() instanceof PDActionURI action && action.getURI() != null) {
          links.add(Document.address(action.getURI(), text, layout.remarks));
        } else if (link.getAction() != null && !(link.getAction() instanceof PDActionGoTo)) {
          layout.remarks.add(Message.of("document.file_link"));
        }
      }
      List<TextPosition> letters = getCharactersByArticle().stream().flatMap(List::stream).toList();
      var angles = HashMultiset.<Integer>create();
      letters.forEach(letter -> angles.add((int) letter.getDir()));
      int degrees = Collections.max(angles.elementSet(), Comparator.comparingInt(angles::count));
      PDRectangle page = getCurrentPage().getCropBox();
      List<PlacedText> placed = letters.stream().map(l -> PlacedText.of(l, page, degrees)).toList();
      drawnLines.turn(degrees);
      // PDFBox breaks up the words of a page that lies on its side.
      boolean upright = degrees == getCurrentPage().getRotation();
      layout.add(getCurrentPageNo(), placed, drawnLines, upright ? text : "");
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
      steps.take(1);
      drawnLines.follow(operator.getName(), operands);
      if (operator.getName().equals("Do")
          && operands.stream()
              .anyMatch(o -> o instanceof COSName n && getResources().isImageXObject(n))) {
        Matrix size = getGraphicsState().getCurrentTransformationMatrix();
        pictureArea += Math.abs(size.getScalingFactorX() * size.getScalingFactorY());
      }
      super.processOperator(operator, operands);
    }

    @Override
    protected void showGlyph(Matrix place, PDFont font, int code, Vector advance)
        throws IOException {
      steps.take(1);
      if (getCharactersByArticle().get(0).size() > MAX_LETTERS_A_PAGE) {
        throw tooLong();
      }
      if (font.toUnicode(code) == null) {
        lostLetters++;
      }
      if (getGraphicsState().getTextState().getRenderingMode() == RenderingMode.NEITHER) {
        layout.remarks.add(Message.of("document.invisible"));
      }
      super.showGlyph(place, font, code, advance);
    }
  }
}
