package org.asunani.staff.files.notice;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.files.Draft;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.document.Document;
import org.asunani.staff.files.document.PdfText;
import org.asunani.staff.files.document.WordText;

/** A document as one notice, or as numbered parts where it is too long for one. */
record DocumentDrafts(Document document, String name) {
  /** Empty unless it is a PDF, a Word file or prose. */
  static Optional<DocumentDrafts> read(String fileName, byte[] file, ImportChoices choices) {
    String name =
        choices.heading().isEmpty() ? Files.getNameWithoutExtension(fileName) : choices.heading();
    if (PdfText.isPdf(file)) {
      return Optional.of(new DocumentDrafts(PdfText.read(file), name.isBlank() ? "PDF" : name));
    }
    return WordText.read(file)
        .map(word -> new DocumentDrafts(word, name.isBlank() ? "Word" : name))
        .or(() -> Prose.read(fileName, file, choices));
  }

  List<Draft> drafts() {
    String title =
        FileText.shorten(FileText.oneLine(FileText.tidy(name)), Notice.MAX_TITLE_CHARS - 12);
    // Not the name: next month's newsletter is often saved under the same one.
    String identity = Hashing.sha256().hashString(document.identity(), UTF_8).toString();
    List<String> parts = parts(document.text());
    List<Draft> drafts = new ArrayList<>();
    for (int n = 1; n <= parts.size(); n++) {
      String numbered = parts.size() == 1 ? title : title + " (" + n + "/" + parts.size() + ")";
      Notice notice = NoticeContent.of(numbered, parts.get(n - 1)).notice("");
      drafts.add(new Draft(n, notice, identity, "", /* hasUid= */ false));
    }
    return drafts;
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
}
