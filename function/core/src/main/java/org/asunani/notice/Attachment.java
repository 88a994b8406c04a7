package org.asunani.notice;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.db.Columns;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;

/**
 * A PDF or a photo of a notice, which users call its original.
 *
 * @param name random, and ending in .pdf or .jpg
 */
public record Attachment(String name) {
  /** From a row of the notice table. */
  public static List<Attachment> listedIn(Row row) {
    return List.copyOf(Lists.transform(row.texts("attachments"), Attachment::new));
  }

  public boolean isPdf() {
    return name.endsWith(".pdf");
  }

  public String contentType() {
    return isPdf() ? "application/pdf" : "image/jpeg";
  }

  /** With these, and the host's nosniff, no file runs as a page of ours. */
  public Map<String, String> headers() {
    // Browsers' PDF viewers may not start in a sandbox, so a PDF is downloaded.
    return Map.of(
        "Content-Type",
        contentType(),
        "Content-Disposition",
        (isPdf() ? "attachment" : "inline") + "; filename=" + name,
        "Content-Security-Policy",
        "sandbox; default-src 'none'; frame-ancestors 'none'");
  }

  /** Their bytes in all. One that is deleted counts for nothing. */
  public static long size(Tx tx, SchoolId school, List<Attachment> files) {
    String query =
        "SELECT coalesce(sum(size), 0) AS size FROM attachment WHERE school_id = ? AND name = ANY (?)";
    return tx.one(query, row -> row.number("size"), school, Columns.of(files, Attachment::name));
  }

  public Optional<byte[]> read(Tx tx, SchoolId school) {
    return read(tx, school, 0, Integer.MAX_VALUE - 1);
  }

  /** At most {@code length} bytes. Empty once the file is deleted. */
  public Optional<byte[]> read(Tx tx, SchoolId school, int offset, int length) {
    String query = "SELECT substr(bytes, ?, ?) FROM attachment WHERE school_id = ? AND name = ?";
    return tx.find(query, row -> row.bytes("substr"), offset + 1, length, school, name);
  }
}
