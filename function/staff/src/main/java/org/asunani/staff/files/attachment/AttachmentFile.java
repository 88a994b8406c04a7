package org.asunani.staff.files.attachment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.Files;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.asunani.staff.base.input.FileBytes;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.document.PdfText;

/** A file as students will get it: a PDF as it came, or a photo drawn again. */
@SuppressWarnings("ArrayRecordComponent") // Files are never compared.
public record AttachmentFile(String extension, byte[] bytes) {
  /** By a file's first bytes, since phones and apps name many of them .jpg. */
  private static final Map<String, String> PICTURES =
      Map.of(
          "JPEG", "\u00FF\u00D8\u00FF.*",
          "PNG", "\u0089PNG.*",
          "HEIC", "....ftyp(hei|hev|mif|msf).*",
          "AVIF", "....ftypavi.*",
          "WebP", "RIFF....WEBP",
          "GIF", "GIF8[79]a.*",
          "TIFF", "(II\\*\0|MM\0\\*).*");

  /** A large photo takes a fifth of the console's memory. */
  private static final Semaphore ONE_AT_A_TIME = new Semaphore(1, /* fair= */ true);

  private static final Duration WAIT = Duration.ofSeconds(30);

  /** The content decides what kind it is. A refusal names the file. */
  public static AttachmentFile read(String name, byte[] file) {
    String extension = Files.getFileExtension(name).toUpperCase(Locale.ROOT);
    String kind = PdfText.isPdf(file) ? "PDF" : pictureKind(file).orElse(extension);
    if (!kind.matches("PDF|JPE?G|PNG")) {
      throw Refusal.invalid("file", "attachment.other_kind", name, kind.isEmpty() ? "?" : kind);
    } else if (!Uninterruptibles.tryAcquireUninterruptibly(ONE_AT_A_TIME, WAIT)) {
      throw Refusal.of(Refusal.Code.BUSY, "attachment.busy", name).about("file");
    }
    try {
      return kind.equals("PDF")
          ? new AttachmentFile("pdf", wholePdf(name, file))
          : new AttachmentFile("jpg", Photo.redraw(name, file, kind));
    } finally {
      ONE_AT_A_TIME.release();
    }
  }

  /** For an import, which cannot read a picture, and so tells how to attach it. */
  public static void refuseIfPicture(byte[] file) {
    Optional<String> kind = pictureKind(file);
    if (kind.isPresent()) {
      throw Refusal.invalid("file", "attachment.import_picture", kind.get());
    }
  }

  private static Optional<String> pictureKind(byte[] file) {
    String start = new String(file, 0, Math.min(file.length, 12), ISO_8859_1);
    return PICTURES.keySet().stream()
        .filter(it -> start.matches("(?s)" + PICTURES.get(it)))
        .findAny();
  }

  private static byte[] wholePdf(String name, byte[] file) {
    try {
      FileBytes.requireSize(file);
      PdfText.requireOpens(file);
      return file;
    } catch (Refusal why) {
      throw Refusal.invalid("file", "attachment.refused", name, why.problems().get(0).message());
    }
  }
}
