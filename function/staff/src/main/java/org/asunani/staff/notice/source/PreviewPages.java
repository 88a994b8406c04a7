package org.asunani.staff.notice.source;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.PreviewFlow;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.notice.NoticeFile;
import org.asunani.staff.files.notice.NoticeFile.FileNotice;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.PersonalDetails;
import org.asunani.staff.school.Audience;
import org.asunani.staff.school.Audiences;

/** The preview of a file of notices, with the choices of how it is read, and its import. */
public final class PreviewPages {
  private PreviewPages() {}

  /**
   * What the import would do.
   *
   * @param warnings of what is left out, and what the review found
   * @param fingerprint so that only what was previewed is done
   */
  public record Result(NoticeImport.Preview preview, List<Message> warnings, String fingerprint) {}

  static Route route(String path, Route.Handler upload) {
    return new PreviewFlow(
            v -> choicesOr(upload, v), PreviewPages::preview, PreviewPages::apply, v -> true)
        .route(path, Role.TEACHER, "import");
  }

  private static PageResponse apply(Visit v) {
    var form = new ImportForm(v.form());
    ImportChoices choices = choices(v, form);
    NoticeImport wanted = wanted(v, open(form, choices), choices);
    var done =
        v.write(
            wanted.write(
                v.school().id(),
                preview ->
                    Fingerprint.require(
                        v.form().text("import"), shown(wanted, preview), "import.changed"),
                form::takes,
                form::takes));
    Message outcome = done.changes().outcome();
    Message imported =
        Message.of(
            done.changesNothing() ? "import.done_nothing" : "import.done",
            outcome,
            done.source().name());
    long closed = done.daysOff().stream().filter(form::takes).count();
    String next =
        done.changes().count(Changes.Effect.CONFLICT) > 0
            ? v.schoolHref("notices/settle")
            : v.weekOr(closed > 0 ? "closures" : "notices");
    return v.done(next, closed > 0 ? "closure.made" : "closure.plain", imported, closed);
  }

  /** After a refusal: the choices that may settle it, or else the page that asks for a file. */
  private static PageResponse choicesOr(Route.Handler upload, Visit v) throws IOException {
    var form = new ImportForm(v.form());
    try {
      var columnsAlone = new ImportChoices(form.columns(), List.of(), null, null, false, "", "");
      ImportChoices shown = picked(v, form).map(Source::choices).orElse(columnsAlone);
      return page(v, open(form, columnsAlone), shown, Optional.empty());
    } catch (Refusal unreadable) {
      return upload.handle(v);
    }
  }

  private static PageResponse preview(Visit v) {
    var form = new ImportForm(v.form());
    ImportChoices choices = choices(v, form);
    NoticeFile file = open(form, choices);
    NoticeImport wanted = wanted(v, file, choices);
    // A name that is typed must not replace a source by chance.
    if (form.newName().flatMap(name -> find(v, name)).isPresent()) {
      throw Refusal.of(Refusal.Code.DUPLICATE, "import.name_taken", form.newName().get())
          .about("source_name");
    }
    var preview = v.read(tx -> wanted.preview(tx, v.school().id(), v.now()));
    Review review =
        preview
            .changes()
            .review(v.read(tx -> new PersonalDetails(tx, v.school())), v.school().today(v.now()));
    List<Message> warnings = new ArrayList<>(file.remarks());
    review.personalLines().ifPresent(warnings::add);
    if (!review.going().isEmpty() && !preview.undecided()) {
      String key = review.wiped().isEmpty() ? "import.removes_most" : "import.wipes";
      warnings.add(Message.of(key, review.going().size()));
    }
    return page(
        v,
        file,
        choices,
        Optional.of(new Result(preview, warnings, Fingerprint.of(shown(wanted, preview)))));
  }

  /** A source that has just been picked says how its next version is read. */
  private static ImportChoices choices(Visit v, ImportForm form) {
    v.form().presume("audience", v.forClass());
    Optional<Source> picked = picked(v, form);
    if (form.isReturning() && !(picked.isPresent() && form.isNewlyPicked())) {
      return form.choices();
    }
    SchoolId school = v.school().id();
    ImportChoices known =
        picked
            .map(Source::choices)
            .orElseGet(
                () ->
                    RememberedChoices.guess(
                        form.fileName(),
                        v.read(tx -> Source.ownedBy(tx, school)),
                        (source, choices) -> {
                          List<FileNotice> entries = entries(v, open(form, choices));
                          return v.read(
                              tx -> {
                                var store = new NoticeStore(tx, school, v.now());
                                return new SourceGuesser(
                                        store, NoticeImport.spelled(store, entries))
                                    .among(List.of(source))
                                    .isPresent();
                              });
                        }));
    return form.adopt(known);
  }

  private static NoticeFile open(ImportForm form, ImportChoices choices) {
    return NoticeFile.open(form.fileName(), form.bytes(), choices);
  }

  private static List<FileNotice> entries(Visit v, NoticeFile file) {
    return file.entries(v.now().atZone(v.school().zone()));
  }

  private static NoticeImport wanted(Visit v, NoticeFile file, ImportChoices choices) {
    var form = new ImportForm(v.form());
    LocalDate year = v.form().optionalDay("school_year");
    return new NoticeImport(form.fileName(), choices, entries(v, file), form.target())
        .forYear(year == null ? null : year.getYear());
  }

  private static Optional<Source> picked(Visit v, ImportForm form) {
    return form.picked().flatMap(name -> find(v, name));
  }

  private static Optional<Source> find(Visit v, String name) {
    return v.read(tx -> Source.find(tx, v.school().id(), name));
  }

  private static List<Object> shown(NoticeImport wanted, NoticeImport.Preview preview) {
    List<Changes.Effect> effects =
        preview.changes().items().stream().map(Changes.OfNotice::effect).toList();
    return List.of(wanted.entries(), preview.source().name(), preview.source().revision(), effects);
  }

  private static PageResponse page(
      Visit v, NoticeFile file, ImportChoices choices, Optional<Result> result) {
    SchoolId school = v.school().id();
    var audiences = v.read(tx -> new Audiences(tx, school)).options(Audience::name, v.words());
    // A command may have spelled it otherwise, and it must not turn into the whole school.
    audiences.putIfAbsent(choices.audience(), choices.audience());
    boolean repeats = result.flatMap(it -> it.preview().repeats()).isPresent();
    return v.page(
        "source/preview.jte",
        Map.of(
            "table",
            file.table(),
            "choices",
            choices,
            "result",
            result,
            "audiences",
            audiences,
            "sources",
            ImportForm.sources(v, v.read(tx -> Source.ownedBy(tx, school)), repeats)));
  }
}
