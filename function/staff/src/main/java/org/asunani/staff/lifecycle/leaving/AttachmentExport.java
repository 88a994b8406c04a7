package org.asunani.staff.lifecycle.leaving;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.asunani.db.Tx;
import org.asunani.notice.Attachment;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.notice.Notices;

/** A ZIP file of the originals of these notices. */
public record AttachmentExport(List<Notice> notices) {
  public static final String NAME = "originals.zip";

  /** For all that are not withdrawn, if any has an original. It reads no file yet. */
  public static Optional<AttachmentExport> of(Tx tx, SchoolId school) {
    List<Notice> notices =
        Notices.notWithdrawn(tx, school).stream()
            .filter(it -> !it.attachments().isEmpty())
            .toList();
    return notices.isEmpty() ? Optional.empty() : Optional.of(new AttachmentExport(notices));
  }

  /** Holds one file at a time, and no connection while it writes. */
  public void write(Function<Attachment, Optional<byte[]>> read, OutputStream out)
      throws IOException {
    var zip = new ZipOutputStream(out);
    Csv index = Csv.forExcel();
    index.row("key", "title", "file");
    for (Notice notice : notices) {
      for (Attachment file : notice.attachments()) {
        Optional<byte[]> bytes = read.apply(file);
        if (bytes.isPresent()) {
          zip.putNextEntry(new ZipEntry(file.name()));
          zip.write(bytes.get());
          index.row(notice.key(), notice.title(), file.name());
        }
      }
    }
    zip.putNextEntry(new ZipEntry("originals.csv"));
    zip.write(index.toString().getBytes(UTF_8));
    // Not after a failure, or a ZIP that lacks files would look whole.
    zip.close();
  }
}
