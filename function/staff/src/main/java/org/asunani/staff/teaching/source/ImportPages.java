package org.asunani.staff.teaching.source;

import static org.asunani.staff.console.SchoolForms.href;
import static org.asunani.staff.shared.write.Role.TEACHER;

import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.asunani.school.SchoolId;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.school.Classes;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.teaching.importing.ImportChoices;
import org.asunani.staff.teaching.importing.NoticeFile;
import org.asunani.staff.teaching.importing.NoticeFile.Entry;
import org.asunani.staff.teaching.importing.NoticeTable;
import org.asunani.staff.teaching.notice.NoticeClosures.Decision;
import org.asunani.staff.teaching.notice.PersonalDetails;
import org.asunani.staff.teaching.source.NoticeImport.Plan;
import org.jspecify.annotations.Nullable;

/**
 * Imports a file after a preview. The page carries the file back with each step, so nothing is
 * stored until the import itself, and any instance can take the next step.
 */
public final class ImportPages {
  private ImportPages() {}

  /** The file, in base 64, its table if it has one, and how it was read. */
  public record Sent(
      String name, String encoded, @Nullable NoticeTable table, ImportChoices choices) {}

  /**
   * What the import would do.
   *
   * @param warnings of what is left out, and of personal details
   * @param fingerprint so that only what was previewed is done
   */
  public record Preview(Plan plan, List<Message> warnings, String fingerprint) {}

  public static List<Route> routes() {
    String path = "/schools/{school}/import";
    return List.of(
        Route.get(path, TEACHER, ImportPages::start).inMenu("import.import"),
        Route.upload(path, TEACHER, ImportPages::step, ImportPages::refused));
  }

  private static PageResponse start(Visit v) {
    return v.page("source/upload.jte", Map.of("sources", sourceOptions(v, Optional.empty())));
  }

  private static PageResponse step(Visit v) {
    if (!v.form().has("import")) {
      return preview(v);
    }
    var form = new ImportForm(v.form());
    NoticeImport wanted = wanted(v, open(form, form.choices()), form.choices());
    Plan done =
        v.write(
            wanted.write(
                v.school().id(),
                plan -> {
                  if (plan.undecided()) {
                    throw Refusal.of(Refusal.Code.CONFLICT, "import.undecided", plan.sourceName());
                  }
                  if (!v.form().text("import").equals(fingerprint(wanted, plan))) {
                    throw Refusal.of(Refusal.Code.CONFLICT, "import.changed");
                  }
                },
                form::decision));
    long made =
        done.closures().offers().stream().filter(it -> form.decision(it) == Decision.TAKEN).count();
    if (made > 0 && !done.changes().leavesAClash()) {
      Message imported =
          done.revision().changesNothing()
              ? done.changes().outcome()
              : Message.of("import.done", done.changes().outcome(), done.sourceName());
      return v.done(href(v, "closures"), "closure.made", imported, made);
    }
    if (done.revision().changesNothing()) {
      return v.done(href(v, "notices"), "import.done_nothing", done.changes().outcome());
    }
    String next = href(v, done.changes().leavesAClash() ? "sources" : "notices");
    return v.done(next, "import.done", done.changes().outcome(), done.sourceName());
  }

  private static PageResponse preview(Visit v) {
    var form = new ImportForm(v.form());
    ImportChoices choices = form.isReturning() ? form.choices() : remembered(v, form);
    NoticeFile file = open(form, choices);
    NoticeImport wanted = wanted(v, file, choices);
    requireFreeName(v, form);
    Plan plan = v.read(tx -> wanted.plan(tx, v.school(), v.now()));
    var personal =
        PersonalLines.in(plan.changes(), v.read(tx -> new PersonalDetails(tx, v.school())));
    List<Message> warnings = new ArrayList<>(file.remarks());
    personal.found().ifPresent(warnings::add);
    personal.unchecked().ifPresent(warnings::add);
    return page(
        v, file, choices, Optional.of(new Preview(plan, warnings, fingerprint(wanted, plan))));
  }

  /**
   * Shows as much as can be had: the preview, the choices that may settle it, or the first step.
   */
  private static PageResponse refused(Visit v) {
    var form = new ImportForm(v.form());
    if (v.form().has("import")) {
      try {
        return preview(v);
      } catch (Refusal again) {
        // The page already says why.
      }
    }
    try {
      var columnsAlone = new ImportChoices(form.columns(), List.of(), null, null, false, "", "");
      ImportChoices shown = pickedSource(v, form).map(Source::choices).orElse(columnsAlone);
      return page(v, open(form, columnsAlone), shown, Optional.empty());
    } catch (Refusal unreadable) {
      return start(v);
    }
  }

  private static NoticeFile open(ImportForm form, ImportChoices choices) {
    return NoticeFile.open(form.fileName(), form.bytes(), choices);
  }

  private static List<Entry> entries(Visit v, NoticeFile file) {
    return file.entries(v.now().atZone(v.school().zone()));
  }

  private static NoticeImport wanted(Visit v, NoticeFile file, ImportChoices choices) {
    var form = new ImportForm(v.form());
    return new NoticeImport(form.fileName(), choices, entries(v, file), form.target());
  }

  private static ImportChoices remembered(Visit v, ImportForm form) {
    Optional<Source> picked = pickedSource(v, form);
    if (picked.isPresent()) {
      return picked.get().choices();
    }
    SchoolId school = v.school().id();
    return RememberedChoices.guess(
        form.fileName(),
        v.read(tx -> Source.all(tx, school)),
        choices -> {
          List<Entry> entries = entries(v, open(form, choices));
          return v.read(
              tx -> Resemblance.repeats(tx, school, Incoming.of(tx, school, entries), choices));
        });
  }

  private static Optional<Source> pickedSource(Visit v, ImportForm form) {
    return form.picked().flatMap(name -> v.read(tx -> Source.find(tx, v.school().id(), name)));
  }

  /** A name that is typed must not replace a source by chance. */
  private static void requireFreeName(Visit v, ImportForm form) {
    Optional<String> name = form.newName();
    if (name.isPresent()
        && v.read(tx -> Source.find(tx, v.school().id(), name.get())).isPresent()) {
      throw Refusal.of(Refusal.Code.DUPLICATE, "import.name_taken", name.get())
          .about("source_name");
    }
  }

  private static String fingerprint(NoticeImport wanted, Plan plan) {
    return Fingerprint.of(
        List.of(
            wanted.entries(),
            plan.sourceName(),
            plan.revision().source().revision(),
            plan.changes().items().stream().map(Changes.Item::effect).toList()));
  }

  private static PageResponse page(
      Visit v, NoticeFile file, ImportChoices choices, Optional<Preview> preview) {
    var form = new ImportForm(v.form());
    String encoded = Base64.getEncoder().encodeToString(form.bytes());
    return v.page(
        "source/preview.jte",
        Map.of(
            "sent",
            new Sent(form.fileName(), encoded, file.table().orElse(null), choices),
            "preview",
            preview,
            "audiences",
            audienceOptions(v, choices.audience()),
            "sources",
            sourceOptions(v, preview.map(Preview::plan))));
  }

  private static Map<String, String> audienceOptions(Visit v, String chosen) {
    Map<String, String> audiences =
        ImportForm.audiences(v, v.read(tx -> Classes.of(tx, v.school().id())));
    // A command may have spelled it otherwise, and it must not turn into the whole school.
    audiences.putIfAbsent(chosen, chosen);
    return audiences;
  }

  /** A proposal stays the empty value, so that it lapses if other choices end the likeness. */
  private static Map<String, String> sourceOptions(Visit v, Optional<Plan> plan) {
    Optional<Source> repeats = plan.flatMap(Plan::repeats);
    boolean undecided = plan.filter(Plan::undecided).isPresent();
    Map<String, String> options = new LinkedHashMap<>();
    options.put(
        "",
        repeats
            .map(
                source ->
                    undecided
                        ? v.t("import.source_choose")
                        : v.t("import.source_proposed", source.name()))
            .orElseGet(() -> v.t("import.source_new")));
    if (repeats.isPresent()) {
      options.put(ImportForm.NONE, v.t("import.source_beside"));
    }
    Set<UUID> boards = v.read(tx -> Sources.fromBoard(tx, v.school().id()));
    for (Source source : v.read(tx -> Source.all(tx, v.school().id()))) {
      if (!boards.contains(source.id())) {
        options.put(ImportForm.picking(source), v.t("import.source_next", source.name()));
      }
    }
    return options;
  }
}
