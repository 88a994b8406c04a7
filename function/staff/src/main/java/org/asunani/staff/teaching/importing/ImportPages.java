package org.asunani.staff.teaching.importing;

import static org.asunani.staff.console.SchoolForms.href;
import static org.asunani.staff.shared.write.Role.TEACHER;

import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.school.SchoolClass;
import org.asunani.staff.admin.Classes;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.input.Typed;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.teaching.importing.NoticeFile.Entry;
import org.asunani.staff.teaching.notice.NoticeForm;
import org.asunani.staff.teaching.notice.PersonalDetails;
import org.jspecify.annotations.Nullable;

/**
 * Imports a file after a preview. The page carries the file back with each step, so nothing is
 * stored until the import itself, and any instance can take the next step.
 */
public final class ImportPages {
  /** A column's field holds this and a header, or {@link #NO_COLUMN}, or nothing as yet. */
  private static final String HEADER = "=";

  private static final String NO_COLUMN = "-";

  private ImportPages() {}

  /** The file, in base 64, and its table if it has one. */
  public record Sent(String name, String encoded, @Nullable NoticeTable table) {
    /** The options of a column's field. */
    public Map<String, String> options(Visit v) {
      Map<String, String> options = new LinkedHashMap<>();
      options.put("", v.t("import.not_chosen"));
      options.put(NO_COLUMN, v.t("import.no_column"));
      if (table != null) {
        table.headers().forEach(header -> options.put(HEADER + header, header));
      }
      return options;
    }

    public String chosen(Column column) {
      return table == null || table.headerOf(column).isEmpty()
          ? ""
          : HEADER + table.headerOf(column);
    }
  }

  /**
   * What the import would do.
   *
   * @param warnings of what is left out, and of personal details
   * @param fingerprint of the notices, so that only what was previewed is imported
   */
  public record Preview(NoticeImport plan, List<Message> warnings, String fingerprint) {}

  public static List<Route> routes() {
    String path = "/schools/{school}/import";
    return List.of(
        Route.get(path, TEACHER, ImportPages::start).inMenu("import.import"),
        Route.upload(path, TEACHER, ImportPages::step, ImportPages::refused));
  }

  private static PageResponse start(Visit v) {
    return v.page("notice/upload.jte", Map.of());
  }

  private static PageResponse step(Visit v) {
    NoticeFile file = NoticeFile.open(name(v), bytes(v), choices(v.form()));
    List<Entry> entries = file.entries(v.now().atZone(v.school().zone()));
    String fingerprint = Fingerprint.of(entries);
    if (v.form().text("import").equals(fingerprint)) {
      NoticeImport done = v.write(NoticeImport.of(v.school().id(), entries));
      return v.done(href(v, "notices"), "import.done", done.outcome());
    }
    NoticeImport plan = v.read(tx -> NoticeImport.preview(tx, v.school(), v.now(), entries));
    List<Message> warnings = new ArrayList<>(file.remarks());
    PersonalDetails details = v.read(tx -> new PersonalDetails(tx, v.school()));
    warnings.addAll(NoticeImport.warnings(details, entries));
    return page(v, file, Optional.of(new Preview(plan, warnings, fingerprint)));
  }

  /** Where the file can be opened at all, the choices that may settle it are offered. */
  private static PageResponse refused(Visit v) {
    try {
      var columnsAlone = new ImportChoices(columns(v.form()), List.of(), null, null, false, "", "");
      return page(v, NoticeFile.open(name(v), bytes(v), columnsAlone), Optional.empty());
    } catch (Refusal unreadable) {
      return start(v);
    }
  }

  private static PageResponse page(Visit v, NoticeFile file, Optional<Preview> preview) {
    var sent =
        new Sent(name(v), Base64.getEncoder().encodeToString(bytes(v)), file.table().orElse(null));
    Map<String, String> audiences = new LinkedHashMap<>(Map.of("", v.t("notice.everyone")));
    for (SchoolClass each : v.read(tx -> Classes.of(tx, v.school().id()))) {
      if (each.yearGroup() != null) {
        audiences.put(each.yearGroup(), NoticeForm.yearLabel(each.yearGroup(), v.words()));
      }
      audiences.put(each.name(), each.name());
    }
    return v.page(
        "notice/preview.jte", Map.of("sent", sent, "preview", preview, "audiences", audiences));
  }

  private static String name(Visit v) {
    return v.form().file("file").map(Form.Upload::name).orElse(v.form().text("name"));
  }

  private static byte[] bytes(Visit v) {
    try {
      if (v.form().has("content")) {
        return Base64.getDecoder().decode(v.form().text("content"));
      }
    } catch (IllegalArgumentException e) {
      // Refused below.
    }
    return v.form()
        .file("file")
        .orElseThrow(() -> Refusal.invalid("file", "import.no_file"))
        .bytes();
  }

  private static ImportChoices choices(Form form) {
    String order = form.text("order");
    return new ImportChoices(
        columns(form),
        form.texts("also"),
        order.isEmpty()
            ? null
            : Typed.choice("order", Message.of("import.order"), order, DateOrder.class),
        ImportChoices.yearStart(form.text("year")),
        form.checked("merge"),
        form.text("heading"),
        form.text("audience"));
  }

  private static Map<Column, String> columns(Form form) {
    Map<Column, String> columns = new EnumMap<>(Column.class);
    for (Column column : Column.values()) {
      String value = form.text(column.id());
      if (!value.isEmpty()) {
        columns.put(column, value.equals(NO_COLUMN) ? "" : value.substring(HEADER.length()));
      }
    }
    return columns;
  }
}
