package org.asunani.staff.lifecycle.leaving;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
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

/** One ZIP file of the originals of some notices. */
public record AttachmentExport(String name, List<Notice> notices) {
  /** A notice adds at most 10 MB to this, and Cloud Run passes on a reply of 32 MB. */
  private static final int FULL_BYTES = 19 << 20;

  /** For all that are not withdrawn. It reads no file yet. */
  public static List<AttachmentExport> of(Tx tx, SchoolId school) {
    List<AttachmentExport> zips = new ArrayList<>();
    long bytes = FULL_BYTES;
    for (Notice notice : Notices.notWithdrawn(tx, school)) {
      if (!notice.attachments().isEmpty()) {
        if (bytes >= FULL_BYTES) {
          String number = zips.isEmpty() ? "" : "-" + (zips.size() + 1);
          zips.add(new AttachmentExport("originals" + number + ".zip", new ArrayList<>()));
          bytes = 0;
        }
        zips.get(zips.size() - 1).notices().add(notice);
        bytes += notice.attachments().stream().mapToLong(it -> it.size(tx, school).orElse(0)).sum();
      }
    }
    return zips;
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
