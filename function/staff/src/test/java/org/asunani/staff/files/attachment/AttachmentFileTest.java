package org.asunani.staff.files.attachment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Resources;
import com.google.common.primitives.Bytes;
import java.awt.Color;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.notice.NoticeFile;
import org.asunani.testing.OwnJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttachmentFileTest {
  @ParameterizedTest
  @CsvSource({
    "0,80,5,5",
    "1,80,5,5",
    "2,80,75,5",
    "3,80,75,35",
    "4,80,5,35",
    "5,40,5,5",
    "6,40,35,5",
    "7,40,35,75",
    "8,40,5,75"
  })
  void aPhotoIsTurnedUprightAndLosesItsMetadata(int orientation, int width, int x, int y)
      throws IOException {
    var picture = new BufferedImage(80, 40, BufferedImage.TYPE_INT_RGB);
    picture.createGraphics().fillRect(0, 0, 16, 16);
    byte[] jpeg = written(picture, "jpg");
    // As a camera writes it: Exif comes first. Some phones put a video after the picture.
    String exif = "ffd8ffe100294578696600004d4d002a000000080001011200030000000100%02x000000000000";
    byte[] taken =
        Bytes.concat(
            HexFormat.of().parseHex(exif.formatted(orientation)),
            "SECRET!".getBytes(ISO_8859_1),
            Arrays.copyOfRange(jpeg, 2, jpeg.length),
            "SECRET video".getBytes(ISO_8859_1));

    byte[] kept = AttachmentFile.read("IMG_1.JPG", taken).bytes();

    assertThat(new String(kept, ISO_8859_1)).doesNotContain("Exif", "SECRET");
    assertThat(seen(kept).getWidth()).isEqualTo(width);
    assertThat(new Color(seen(kept).getRGB(x, y)).getRed()).isGreaterThan(200);
  }

  @Test
  void aPngIsTurnedUprightToo() throws IOException {
    byte[] png = written(new BufferedImage(80, 40, BufferedImage.TYPE_INT_RGB), "png");
    String chunk = "0000001a655849664d4d002a0000000800010112000300000001000600000000000000000000";
    int afterHeader = 33;
    byte[] turned =
        Bytes.concat(
            Arrays.copyOf(png, afterHeader),
            HexFormat.of().parseHex(chunk),
            Arrays.copyOfRange(png, afterHeader, png.length));

    assertThat(seen(AttachmentFile.read("a.png", turned).bytes()).getWidth()).isEqualTo(40);
  }

  @Test
  void aPdfWithTooMuchDrawingToImportIsKept() throws IOException {
    var file = new ByteArrayOutputStream();
    try (var document = new PDDocument()) {
      // As when a printer's driver saves each letter as its outline.
      byte[] outlines = "0 0 m\n".repeat(2_100_000).getBytes(ISO_8859_1);
      var page = new PDPage();
      page.setContents(
          new PDStream(document, new ByteArrayInputStream(outlines), COSName.FLATE_DECODE));
      document.addPage(page);
      document.save(file);
    }

    assertThat(AttachmentFile.read("a.pdf", file.toByteArray()).bytes())
        .isEqualTo(file.toByteArray());
  }

  @Test
  void whatIsTransparentTurnsWhite() throws IOException {
    byte[] png = written(new BufferedImage(20, 20, BufferedImage.TYPE_INT_ARGB), "png");

    AttachmentFile kept = AttachmentFile.read("misnamed.pdf", png);

    assertThat(kept.extension()).isEqualTo("jpg");
    assertThat(seen(kept.bytes()).getRGB(9, 9)).isEqualTo(Color.WHITE.getRGB());
  }

  @ParameterizedTest
  @CsvSource({
    "a.jpg,....ftypheic....,(HEIC)",
    "a.jpg,....ftypavif....,(AVIF)",
    "a.png,RIFF....WEBPVP8,(WebP)",
    "a.docx,PK..,(DOCX)",
    "a.svg,<svg onload=alert(1)>,(SVG)",
    "a.jpg,<html><script>,damaged",
    "a.png,'',damaged",
    "a.pdf,<html><script>,damaged",
    "a.pdf,%PDF-1.7 nothing %%EOF,damaged"
  })
  void whatCannotBeReadIsNamed(String name, String start, String why) {
    assertThatThrownBy(() -> AttachmentFile.read(name, start.getBytes(ISO_8859_1)))
        .hasMessageContainingAll(name, why);
  }

  @Test
  void aScanIsKeptAsItCameUnlessItIsCutShortOrLocked() throws IOException {
    byte[] scan = sample("scan.pdf");
    byte[] pictured = sample("timetable-as-picture.pdf");
    var locked = new ByteArrayOutputStream();
    try (var document = Loader.loadPDF(scan)) {
      document.protect(new StandardProtectionPolicy("owner", "user", new AccessPermission()));
      document.save(locked);
    }

    assertThat(AttachmentFile.read("a.pdf", scan).bytes()).isEqualTo(scan);
    assertThat(AttachmentFile.read("a.pdf", pictured).bytes()).isEqualTo(pictured);
    assertThatThrownBy(() -> AttachmentFile.read("a.pdf", Arrays.copyOf(scan, 40_000)))
        .hasMessageContaining("its end is missing");
    assertThatThrownBy(() -> AttachmentFile.read("a.pdf", locked.toByteArray()))
        .hasMessageContaining("password");
  }

  @ParameterizedTest
  @CsvSource({"scan.pdf", "blackboard.jpg"})
  void anImportThatCannotReadItPointsToThisWay(String name) {
    assertThatThrownBy(() -> NoticeFile.open(name, sample(name), ImportChoices.NONE))
        .hasMessageContaining("as its original");
  }

  @Test
  void inASmallHeapALargePhotoIsScaledDownAndAHugeOrDamagedOneIsRefused(@TempDir Path folder)
      throws Exception {
    byte[] photo = sample("blackboard.jpg");
    byte[] png = written(seen(photo), "png");
    byte[] progressive = progressive(seen(photo));
    byte[] end = {(byte) 0xFF, (byte) 0xD9};
    byte[][] files = {
      written(new BufferedImage(8160, 6120, BufferedImage.TYPE_BYTE_GRAY), "jpg"),
      progressive,
      claiming(photo, "\u00FF\u00C0", 30_000),
      claiming(progressive, "\u00FF\u00C2", 8000),
      ByteBuffer.wrap(png.clone()).putInt(16, 60_000_000).putInt(20, 1).array(),
      claiming(photo, "\u00FF\u00C0", 8000),
      Arrays.copyOf(photo, photo.length / 2),
      Bytes.concat(Arrays.copyOf(photo, photo.length / 2), end),
      Arrays.copyOf(png, png.length / 2),
      written(
          ImageTypeSpecifier.createInterleaved(
                  ColorSpace.getInstance(ColorSpace.CS_sRGB),
                  new int[] {0, 1, 2, 3},
                  DataBuffer.TYPE_USHORT,
                  true,
                  false)
              .createBufferedImage(4160, 3120),
          "png")
    };
    for (int i = 0; i < files.length; i++) {
      Files.write(folder.resolve("" + i), files[i]);
    }

    assertThat(OwnJvm.outputOf(SmallHeap.class, folder, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError"))
        .containsSubsequence(
            "0 is 2309 wide",
            "1 is " + seen(photo).getWidth() + " wide",
            "2 is too large: such a picture may have 70",
            "3 is too large: such a picture may have 25",
            "4 is too large",
            "5 is damaged",
            "6 is damaged",
            "7 is damaged",
            "8 is damaged",
            "9 is 2080 wide");
  }

  static final class SmallHeap {
    private SmallHeap() {}

    public static void main(String[] folder) throws IOException {
      for (int i = 0; i < 10; i++) {
        try {
          byte[] file = Files.readAllBytes(Path.of(folder[0], "" + i));
          byte[] kept = AttachmentFile.read("" + i, file).bytes();
          System.out.println(i + " is " + seen(kept).getWidth() + " wide");
        } catch (Refusal refusal) {
          System.out.println(refusal.getMessage());
        }
      }
    }
  }

  /** The same JPEG, whose header says that it is a square of this side. */
  private static byte[] claiming(byte[] jpeg, String marker, int side) {
    int at = new String(jpeg, ISO_8859_1).indexOf(marker);
    return ByteBuffer.wrap(jpeg.clone()).putInt(at + 5, side << 16 | side).array();
  }

  private static byte[] progressive(BufferedImage picture) throws IOException {
    var writer = ImageIO.getImageWritersByFormatName("jpg").next();
    ImageWriteParam how = writer.getDefaultWriteParam();
    how.setProgressiveMode(ImageWriteParam.MODE_DEFAULT);
    var file = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(file)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(picture, null, null), how);
    }
    return file.toByteArray();
  }

  private static byte[] written(BufferedImage picture, String format) throws IOException {
    var file = new ByteArrayOutputStream();
    ImageIO.write(picture, format, file);
    return file.toByteArray();
  }

  private static BufferedImage seen(byte[] file) throws IOException {
    return ImageIO.read(new ByteArrayInputStream(file));
  }

  private static byte[] sample(String name) throws IOException {
    return Resources.toByteArray(Resources.getResource("documents/" + name));
  }
}
