package org.asunani.staff.notice.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.staff.base.fetch.FeedAddress;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.calendar.closure.ClosureOffer;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PreviewFlow;
import org.asunani.staff.console.Visit;
import org.asunani.staff.files.DateOrder;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.NoticeColumn;
import org.asunani.staff.files.notice.NoticeTable;
import org.asunani.staff.notice.LikelyTie;
import org.asunani.staff.notice.source.NoticeImport.Target;
import org.jspecify.annotations.Nullable;

/** Between an import and the fields of its form. */
public record ImportForm(Form form) {
  /** A column's or the source's field holds this and a name, or {@link #NONE}, or nothing yet. */
  static final String NAMED = "=";

  public static final String NONE = "-";

  private static final String PASTED = "pasted.txt";

  /** Whether the file comes back from a preview, with the choices that were made there. */
  boolean isReturning() {
    return form.has(PreviewFlow.CARRIED);
  }

  public String fileName() {
    return isReturning()
        ? form.text("name")
        : form.file("file").map(Form.Upload::name).orElse(PASTED);
  }

  public byte[] bytes() {
    if (isReturning()) {
      return PreviewFlow.carried(form);
    }
    Optional<Form.Upload> file = form.file("file");
    String pasted = form.text("pasted");
    if (file.isPresent() != pasted.isBlank()) {
      throw Refusal.invalid("file", file.isPresent() ? "import.file_and_text" : "import.no_file");
    }
    // The byte order mark says which encoding it is, however short the text.
    return file.map(Form.Upload::bytes).orElseGet(() -> ("\uFEFF" + pasted).getBytes(UTF_8));
  }

  /** The source that was picked from the list. */
  Optional<String> picked() {
    String value = form.text("source");
    return value.startsWith(NAMED)
        ? Optional.of(value.substring(NAMED.length()))
        : Optional.empty();
  }

  /** Whether the preview that was posted had been made for another source, or for none. */
  boolean isNewlyPicked() {
    return !form.text("source").equals(form.text("read_for"));
  }

  /**
   * A source's choices, with an audience or a heading that was given beside it. The fields follow.
   */
  ImportChoices adopt(ImportChoices it) {
    String heading = form.text("heading");
    String audience = form.text("audience");
    form.forget(List.of("also", "order", "year", "merge", "heading"));
    // One that was given must outlast a refusal, or the next preview would be for the whole school.
    form.forget(audience.isEmpty() ? List.of("audience") : List.of());
    form.forget(Arrays.stream(NoticeColumn.values()).map(NoticeColumn::id).toList());
    return new ImportChoices(
        it.columns(),
        it.extraColumns(),
        it.dateOrder(),
        it.yearStart(),
        it.mergeDays(),
        heading.isBlank() ? it.heading() : heading,
        audience.isEmpty() ? it.audience() : audience);
  }

  FeedAddress address() {
    return FeedAddress.pasted(form.text(FeedAddress.FIELD));
  }

  /** The name that was typed for a new source. */
  Optional<String> newName() {
    return Optional.of(form.text("source_name").strip())
        .filter(name -> !name.isEmpty() && picked().isEmpty());
  }

  Target target() {
    Optional<String> name = picked().or(this::newName);
    if (name.isPresent()) {
      return new Target.Named(name.get());
    }
    return form.text("source").equals(NONE) ? new Target.Beside() : new Target.Unsaid();
  }

  ImportChoices choices() {
    return choices(columns());
  }

  /**
   * From source/choices.jte, where no file is at hand and a column is named by typing its header.
   */
  ImportChoices typedChoices() {
    return choices(columns(""));
  }

  private ImportChoices choices(Map<NoticeColumn, String> columns) {

    return new ImportChoices(
        columns,
        form.texts("also").stream().filter(it -> !it.isBlank()).distinct().toList(),
        dateOrder(),
        ImportChoices.yearStart(form.text("year")),
        form.checked("merge"),
        form.text("heading"),
        form.text("audience"));
  }

  /** From form/fileDates.jte. Null leaves it to the file. */
  public @Nullable DateOrder dateOrder() {
    return form.text("order").isEmpty()
        ? null
        : form.choice("order", "import.order", DateOrder.class);
  }

  Map<NoticeColumn, String> columns() {
    return columns(NAMED);
  }

  private Map<NoticeColumn, String> columns(String prefix) {
    Map<NoticeColumn, String> columns = new EnumMap<>(NoticeColumn.class);
    for (NoticeColumn column : NoticeColumn.values()) {
      String value = form.text(column.id()).strip();
      if (!value.isEmpty()) {
        columns.put(column, value.equals(NONE) ? "" : value.substring(prefix.length()));
      }
    }
    return columns;
  }

  boolean takes(ClosureOffer offer) {
    return form.texts("closure").contains(offer.id());
  }

  boolean takes(LikelyTie tie) {
    return form.texts("tie").contains(tie.id());
  }

  /** The options of the source's field. Where the file {@code repeats} one, none is the default. */
  static Map<String, String> sources(Visit v, List<Source> own, boolean repeats) {
    Map<String, String> options = new LinkedHashMap<>();
    options.put("", v.t(repeats ? "import.source_choose" : "import.source_new"));
    if (repeats) {
      options.put(NONE, v.t("import.source_beside"));
    }
    own.forEach(source -> options.put(picking(source), v.t("import.source_next", source.name())));
    return options;
  }

  /** The options of a column's field. */
  public static Map<String, String> headers(Visit v, NoticeTable table) {
    Map<String, String> options = new LinkedHashMap<>();
    options.put("", v.t("import.not_chosen"));
    options.put(NONE, v.t("import.no_column"));
    table.headers().forEach(header -> options.put(NAMED + header, header));
    return options;
  }

  /** The value of a column's field. */
  public static String header(NoticeTable table, ImportChoices choices, NoticeColumn column) {
    if (!table.headerOf(column).isEmpty()) {
      return NAMED + table.headerOf(column);
    }
    return "".equals(choices.columns().get(column)) ? NONE : "";
  }

  /** The value of the source's field that picks this one. */
  public static String picking(Source source) {
    return NAMED + source.name();
  }
}
