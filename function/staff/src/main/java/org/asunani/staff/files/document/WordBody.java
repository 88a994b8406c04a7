package org.asunani.staff.files.document;

import static com.google.common.base.Strings.nullToEmpty;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.staff.base.input.Allowance;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.text.Message;
import org.xml.sax.Attributes;
import org.xml.sax.helpers.DefaultHandler;

/** Turns Word's XML into the text that a reader of the printed page would take as true. */
final class WordBody extends DefaultHandler {
  private static final int MAX_DEPTH = 200;

  /** What a cell counts for against the bound on text, however empty it is. */
  private static final int CELL_CHARS = 20;

  /** Word also stores ruby as an equation field, with the reading raised above the word. */
  private static final Pattern RUBY_FIELD =
      Pattern.compile("\\\\s\\\\up ?\\d+\\([^()]{0,100}\\)[,;]([^()]{1,100})\\)");

  /** The body, a cell or a text box. Text boxes wait for the end of their paragraph. */
  private record Container(StringBuilder text, StringBuilder boxes) {
    Container() {
      this(new StringBuilder(), new StringBuilder());
    }
  }

  private final Deque<Container> containers = new ArrayDeque<>(List.of(new Container()));
  private final Deque<WordTable> tables = new ArrayDeque<>();
  private final Deque<String> open = new ArrayDeque<>();
  private final Set<String> leftOut = new TreeSet<>();
  private final StringBuilder field = new StringBuilder();
  private final Allowance chars = new Allowance(Document.MAX_CHARS, Document::tooLong);

  /** The depth of the element that is being passed over, or 0. */
  private int skipping;

  /** Why the run's text is left out, as a message's key, or empty. */
  private String unread = "";

  String takeText() {
    String text = endContainer();
    containers.push(new Container());
    return text;
  }

  List<Message> remarks() {
    return leftOut.stream().map(Message::of).toList();
  }

  @Override
  public void startElement(String uri, String name, String qualified, Attributes attributes) {
    String parent = open.isEmpty() ? "" : open.element();
    open.push(name);
    if (open.size() > MAX_DEPTH) {
      throw Document.tooLong();
    }
    if (skipping > 0) {
      return;
    }
    String value = nullToEmpty(attributes.getValue(uri, "val"));
    switch (name) {
      // The same text box again for older programs, and formatting as it was before a change.
      case "Fallback", "rPrChange", "pPrChange", "tcPrChange", "trPrChange" ->
          skipping = open.size();
      case "del", "moveFrom" -> skip("document.deleted");
      case "rt" -> skip("document.ruby");
      case "blip", "imagedata", "chart", "relIds", "altChunk", "sym" ->
          leftOut.add("document.pictures");
      case "commentReference" -> leftOut.add("document.comments");
      case "r" -> unread = "";
      case "strike", "dstrike" -> unread = isOn(value) ? "document.deleted" : unread;
      case "vanish" -> unread = isOn(value) ? "document.hidden" : unread;
      case "tab", "ptab" -> write(parent.equals("r") ? " " : "");
      case "br", "cr" -> write("\n");
      case "noBreakHyphen" -> write("-");
      // WordArt, which many newsletters have as their title.
      case "textpath" -> write(nullToEmpty(attributes.getValue("", "string")));
      case "txbxContent", "tc" -> containers.push(new Container());
      case "tbl" -> tables.push(new WordTable());
      case "tr" -> tables.element().startRow();
      case "gridBefore" -> tables.element().skip(Short.parseShort(value));
      case "gridSpan" -> tables.element().span(Short.parseShort(value));
      case "vMerge" -> {
        if (!value.equals("restart")) {
          tables.element().continueCellAbove();
        }
      }
      default -> {}
    }
  }

  @Override
  public void characters(char[] text, int start, int length) {
    if (skipping > 0) {
      return;
    }
    if (open.element().equals("instrText")) {
      chars.take(length);
      field.append(text, start, length);
    } else if (open.element().equals("t") && unread.isEmpty()) {
      write(new String(text, start, length));
    } else if (open.element().equals("t")) {
      leftOut.add(unread);
    }
  }

  @Override
  public void endElement(String uri, String name, String qualified) {
    if (skipping == 0) {
      end(name);
    } else if (skipping == open.size()) {
      skipping = 0;
    }
    open.pop();
  }

  private void end(String name) {
    switch (name) {
      case "p" -> {
        Container container = containers.element();
        write("\n" + container.boxes());
        container.boxes().setLength(0);
      }
      case "fldChar" -> {
        Matcher ruby = RUBY_FIELD.matcher(field);
        if (ruby.find()) {
          write(ruby.group(1));
          leftOut.add("document.ruby");
        }
        field.setLength(0);
      }
      case "txbxContent" -> {
        String box = endContainer();
        containers.element().boxes().append(box).append('\n');
      }
      case "tc" -> {
        chars.take(CELL_CHARS);
        tables.element().endCell(endContainer());
      }
      case "tbl" -> write(tables.pop().text() + "\n");
      default -> {}
    }
  }

  private String endContainer() {
    return FileText.closeUp(FileText.tidy(containers.pop().text().toString()));
  }

  private void skip(String reason) {
    leftOut.add(reason);
    skipping = open.size();
  }

  private void write(String text) {
    chars.take(text.length());
    containers.element().text().append(text);
  }

  private static boolean isOn(String value) {
    return !Set.of("0", "false", "off").contains(value);
  }
}
