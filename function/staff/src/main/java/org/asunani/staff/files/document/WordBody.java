package org.asunani.staff.files.document;

import static com.google.common.base.Strings.nullToEmpty;
import static org.asunani.staff.files.document.Document.MAX_LOGO_AREA;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.staff.base.input.Allowance;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.text.Message;
import org.jspecify.annotations.Nullable;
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

  private static final Pattern LINK_FIELD =
      Pattern.compile("HYPERLINK +\"?([^\\s\"\\\\][^\\s\"]*)(?:\" +\\\\l +\"([^\\s\"]+))?");

  /** The body, a cell or a text box. Text boxes wait for the end of their paragraph. */
  private static final class Container {
    final StringBuilder text = new StringBuilder();
    final StringBuilder boxes = new StringBuilder();
  }

  private final Deque<Container> containers = new ArrayDeque<>(List.of(new Container()));
  private final Deque<WordTable> tables = new ArrayDeque<>();
  private final Deque<String> open = new ArrayDeque<>();
  final List<DocumentTable> endedTables = new ArrayList<>();
  final Set<Message> remarks = new LinkedHashSet<>();
  private final Map<String, String> links = new HashMap<>();
  private final StringBuilder field = new StringBuilder();
  private final Allowance chars = new Allowance(Document.MAX_CHARS, Document::tooLong);

  /** The depth of the element that is being passed over, or 0. */
  private int skipping;

  /** Why the run's text is left out, as a message's key, or empty. */
  private String unread = "";

  /** The address of the link whose words are being read, or empty. */
  private String link = "";

  /** For each style, why its text is left out, or empty. */
  private final Map<String, String> unreadStyles = new HashMap<>();

  private String style = "";
  private boolean dropCap;
  private boolean logo;

  String takeText() {
    String text = endContainer();
    containers.push(new Container());
    return text;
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
      case "extent" -> logo = points(attributes, "cx") * points(attributes, "cy") <= MAX_LOGO_AREA;
      case "blip" -> remarks.addAll(logo ? List.of() : List.of(Message.of("document.pictures")));
      case "imagedata", "chart", "relIds", "altChunk", "sym", "OLEObject", "checkBox", "ddList" ->
          remarks.add(Message.of("document.pictures"));
      case "commentReference" -> remarks.add(Message.of("document.comments"));
      case "Relationship" -> links.put(attributes.getValue("Id"), attributes.getValue("Target"));
      case "hyperlink", "hlinkClick" ->
          beginLink(links.get(attributes.getValue("r:id")), attributes.getValue(uri, "anchor"));
      case "fldSimple" -> readField(nullToEmpty(attributes.getValue(uri, "instr")));
      case "fldChar" -> {
        readField(field.toString());
        field.setLength(0);
        write("end".equals(attributes.getValue(uri, "fldCharType")) ? takeLink() : "");
      }
      case "framePr" ->
          dropCap = nullToEmpty(attributes.getValue(uri, "dropCap")).matches("drop|margin");
      case "style" -> {
        style = nullToEmpty(attributes.getValue(uri, "styleId"));
        unread = "";
      }
      case "p" -> style = "";
      case "pStyle" -> style = value;
      case "r" -> unread = unreadStyles.getOrDefault(style, "");
      case "rStyle", "basedOn" -> unread = unreadStyles.getOrDefault(value, unread);
      case "strike", "dstrike" -> unread = isOn(value) ? "document.deleted" : unread;
      case "vanish" -> unread = isOn(value) ? "document.hidden" : unread;
      case "tab", "ptab" -> write(parent.equals("r") ? " " : "");
      case "br", "cr" -> write("\n");
      case "noBreakHyphen" -> write("-");
      // WordArt, which many newsletters have as their title.
      case "textpath" -> write(nullToEmpty(attributes.getValue("", "string")));
      case "txbxContent", "tc" -> containers.push(new Container());
      case "tbl" -> tables.push(new WordTable());
      case "tr", "gridBefore", "gridSpan", "vMerge" -> tables.element().place(name, value);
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
      remarks.add(Message.of(unread));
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
        // A drop cap is a paragraph of its own, but begins the next one's first word.
        write((dropCap ? "" : "\n") + container.boxes);
        dropCap = false;
        container.boxes.setLength(0);
      }
      case "hyperlink", "hlinkClick", "fldSimple" -> write(takeLink());
      case "style" -> unreadStyles.put(style, unread);
      case "txbxContent" -> {
        String box = endContainer();
        if (!tables.isEmpty() && !box.isEmpty()) {
          remarks.add(Message.of("document.box_in_table"));
        }
        containers.element().boxes.append(box).append('\n');
      }
      case "tc" -> {
        chars.take(CELL_CHARS);
        tables.element().endCell(endContainer());
      }
      case "tbl" -> {
        var table = DocumentTable.of(tables.pop().cells, remarks);
        endedTables.add(table);
        write(table.written() + "\n");
      }
      default -> {}
    }
  }

  private void readField(String instruction) {
    Matcher ruby = RUBY_FIELD.matcher(instruction);
    if (ruby.find()) {
      write(ruby.group(1));
      remarks.add(Message.of("document.ruby"));
    }
    LINK_FIELD.matcher(instruction).results().forEach(m -> beginLink(m.group(1), m.group(2)));
  }

  /** Word keeps what follows the # apart. A link with no target stays inside the document. */
  private void beginLink(@Nullable String target, @Nullable String anchor) {
    link = target == null ? "" : target + (anchor == null ? "" : "#" + anchor);
  }

  /** The address, unless the link's words show it or are left out themselves. */
  private String takeLink() {
    StringBuilder text = containers.element().text;
    String words = text.substring(Math.max(0, text.length() - link.length() - 1));
    String address =
        unread.isEmpty() && !link.isEmpty() ? Document.address(link, words, remarks) : "";
    link = "";
    return address.isEmpty() ? "" : " (" + address + ")";
  }

  private String endContainer() {
    return FileText.closeUp(FileText.tidy(containers.pop().text.toString()));
  }

  private void skip(String reason) {
    remarks.add(Message.of(reason));
    skipping = open.size();
  }

  private void write(String text) {
    chars.take(text.length());
    containers.element().text.append(text);
  }

  private static double points(Attributes extent, String side) {
    return Double.parseDouble(extent.getValue(side)) / 12_700;
  }

  private static boolean isOn(String value) {
    return !Set.of("0", "false", "off").contains(value);
  }
}
