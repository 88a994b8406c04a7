package org.asunani.staff.files.document;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.util.XMLHelper;
import org.asunani.staff.base.input.Allowance;
import org.asunani.staff.base.input.Refusal;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** Reads a Word file's parts as streams, since POI's own model takes many times their size. */
public final class WordText {
  private static final int MAX_XML_MB = 20;

  /** In the order in which they are read. Pictures are never unpacked. */
  private static final List<String> PARTS =
      List.of("styles", "header", "document", "(foot|end)notes", "footer");

  private static final Pattern BODY = Pattern.compile("word/document\\d*\\.xml");

  private WordText() {}

  /** Empty where the file is not Word's. */
  public static Optional<Document> read(byte[] file) {
    FileMagic kind = FileMagic.valueOf(file);
    if (kind == FileMagic.OLE2 && isOldFormat(file)) {
      throw Refusal.invalid("file", "document.old_word");
    }
    if (kind != FileMagic.OOXML) {
      return Optional.empty();
    }
    try (ZipFile zip = ZipFile.builder().setByteArray(file).get()) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
      return entries.stream().anyMatch(entry -> BODY.matcher(entry.getName()).matches())
          ? Optional.of(read(zip, entries))
          : Optional.empty();
    } catch (IOException e) {
      // The list of parts is at the end, which a file that was cut short has lost.
      if (BODY.matcher(new String(file, ISO_8859_1)).find()) {
        throw Refusal.invalid("file", "document.bad_word");
      }
      return Optional.empty();
    }
  }

  private static Document read(ZipFile zip, List<ZipArchiveEntry> entries) {
    var body = new WordBody();
    // The first, odd and even pages often have the same header.
    Set<String> texts = new LinkedHashSet<>();
    var bytes = new Allowance(MAX_XML_MB << 20, WordText::tooLarge);
    for (String name : PARTS) {
      Pattern part = Pattern.compile("word/" + name + "\\d*\\.xml");
      for (ZipArchiveEntry entry : entries) {
        if (part.matcher(entry.getName()).matches()) {
          ZipArchiveEntry links = zip.getEntry(entry.getName().replace("/", "/_rels/") + ".rels");
          Optional.ofNullable(links).ifPresent(it -> parse(zip, it, body, bytes));
          parse(zip, entry, body, bytes);
          texts.add(body.takeText());
        }
      }
    }
    // Such as a footer with only the page's number.
    texts.removeIf(text -> text.codePoints().noneMatch(Character::isLetter));
    if (texts.isEmpty()) {
      throw Refusal.invalid("file", "document.word_without_text");
    }
    String text = String.join("\n", texts);
    return Document.formatted(text, text, body.remarks, body.endedTables);
  }

  /** Counts the bytes that really come out, whatever size the archive declares. */
  private static void parse(ZipFile zip, ZipArchiveEntry entry, WordBody body, Allowance bytes) {
    var counted = BoundedInputStream.builder().setAfterRead(bytes::take);
    try (var xml = counted.setInputStream(zip.getInputStream(entry)).get()) {
      XMLReader reader = XMLHelper.newXMLReader();
      reader.setContentHandler(body);
      reader.setErrorHandler(body);
      reader.parse(new InputSource(xml));
    } catch (Refusal e) {
      throw e;
    } catch (IOException | SAXException | ParserConfigurationException | RuntimeException e) {
      throw Refusal.invalid("file", "document.bad_word");
    }
  }

  private static Refusal tooLarge() {
    return Refusal.of(Refusal.Code.TOO_LARGE, "file.unpacks_too_large", MAX_XML_MB);
  }

  private static boolean isOldFormat(byte[] file) {
    try (var parts = new POIFSFileSystem(new ByteArrayInputStream(file))) {
      return parts.getRoot().hasEntryCaseInsensitive("WordDocument");
    } catch (IOException | RuntimeException e) {
      // Whoever reads workbooks says what is wrong with it.
      return false;
    }
  }
}
