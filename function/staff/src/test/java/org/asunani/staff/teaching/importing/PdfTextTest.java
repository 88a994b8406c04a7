package org.asunani.staff.teaching.importing;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.asunani.notice.Notice;
import org.asunani.staff.shared.file.FileText;
import org.junit.jupiter.api.Test;

class PdfTextTest {
  private static final String LINE = "The library closes early on Friday, so return books by noon.";

  @Test
  void aPdfBecomesOneNoticeNamedAfterItsFile() throws IOException {
    assertThat(read(pdf(2, lines(1))))
        .extracting(Notice::title, Notice::body)
        .containsExactly(tuple("Library news", LINE + "\n" + LINE));
  }

  @Test
  void aLongOneIsCutIntoPartsWithNothingLost() throws IOException {
    List<Notice> parts = read(pdf(10, lines(40)));

    assertThat(parts)
        .map(Notice::title)
        .containsExactly("Library news (1/2)", "Library news (2/2)");
    assertThat(parts.stream().flatMap(part -> part.body().lines())).hasSize(400).containsOnly(LINE);
  }

  @Test
  void spreadOutLettersAndLookAlikeRadicalsBecomeWordsThatSearchFinds() {
    assertThat(PdfText.searchable("み そ し る\r\n\r\n牛乳 パン  7\u2F49 の 予定"))
        .isEqualTo("みそしる\n牛乳 パン 7月の 予定");
  }

  @Test
  void lettersThatThePdfOnlyDrawsAreCounted() throws IOException {
    byte[] file = bytes(pdf(1, "BT /F1 10 Tf (Menu\\001\\002) Tj ET"));

    assertThat(NoticeFile.open("menu.pdf", file, ImportChoices.NONE).remarks())
        .singleElement()
        .asString()
        .contains("2 characters");
  }

  @Test
  void oneThatCannotBeReadSaysWhy() throws IOException {
    PDDocument locked = pdf(1, lines(1));
    locked.protect(new StandardProtectionPolicy("owner", "user", new AccessPermission()));

    assertThatThrownBy(() -> read(pdf(1, "0 0 100 100 re f"))).hasMessageContaining("has no text");
    assertThatThrownBy(() -> read(locked)).hasMessageContaining("needs a password");
    assertThatThrownBy(() -> Imports.read("%PDF-1.7 and no more")).hasMessageContaining("damaged");
  }

  @Test
  void onePastTheBoundsIsRefused() {
    assertThatThrownBy(() -> read(pdf(201, lines(1)))).hasMessageContaining("more than 200 pages");
    assertThatThrownBy(() -> read(pdf(1, " ".repeat(FileText.MAX_UNPACKED_BYTES + 1))))
        .hasMessageContaining("unpacks to more than 50 MB");
  }

  private static String lines(int count) {
    return "BT /F1 10 Tf 14 TL 50 750 Td " + ("(" + LINE + ") ' ").repeat(count) + "ET";
  }

  private static PDDocument pdf(int pages, String content) throws IOException {
    var document = new PDDocument();
    var resources = new PDResources();
    resources.put(COSName.getPDFName("F1"), new PDType1Font(Standard14Fonts.FontName.HELVETICA));
    var bytes = new ByteArrayInputStream(content.getBytes(US_ASCII));
    var stream = new PDStream(document, bytes, COSName.FLATE_DECODE);
    for (int i = 0; i < pages; i++) {
      var page = new PDPage();
      page.setResources(resources);
      page.setContents(stream);
      document.addPage(page);
    }
    return document;
  }

  private static List<Notice> read(PDDocument document) throws IOException {
    return Imports.read("Library news.pdf", bytes(document), ImportChoices.NONE);
  }

  private static byte[] bytes(PDDocument document) throws IOException {
    var file = new ByteArrayOutputStream();
    try (document) {
      document.save(file);
    }
    return file.toByteArray();
  }
}
