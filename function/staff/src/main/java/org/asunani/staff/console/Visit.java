package org.asunani.staff.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.functions.HttpRequest;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.asunani.db.DatabaseException;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.asunani.money.Money;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.Words;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.Change;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.SchoolLabels;
import org.asunani.staff.school.status.SchoolStatus;
import org.jspecify.annotations.Nullable;

/** One request by someone whose role has been checked. Templates know it as {@code v}. */
public final class Visit {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);
  private static final Actor NOBODY = new Actor("", Set.of(), true);

  private final Site site;
  private final StaffDatabase database;
  private final HttpRequest request;
  private final Words words;
  private Actor actor = NOBODY;
  private @Nullable School school;
  private Form query = new Form();
  private Form form = new Form();
  private @Nullable Submission submission;
  private List<Refusal.Problem> problems = List.of();
  private @Nullable SchoolLabels labels;

  Visit(Site site, StaffDatabase database, HttpRequest request) {
    this.site = site;
    this.database = database;
    this.request = request;
    this.words = new Words(Preferences.language(request), site.exchange().currency());
  }

  void signedIn(Actor who) {
    actor = who;
  }

  void routed(@Nullable School inSchool) {
    school = inSchool;
    query = Form.decode(request.getQuery().orElse(""));
  }

  Submission posted(Form fields) {
    form = fields;
    String address = request.getPath() + "?" + request.getQuery().orElse("");
    submission = new Submission(database, actor, address, fields);
    return submission;
  }

  void refused(Refusal refusal) {
    problems = refusal.problems();
  }

  // The request

  public Site site() {
    return site;
  }

  public Actor actor() {
    return actor;
  }

  public Instant now() {
    return database.now();
  }

  /** The {@code {school}} of the path. */
  public School school() {
    return Objects.requireNonNull(school, "This route has no {school}");
  }

  public @Nullable School schoolOrNull() {
    return school;
  }

  /** The ID of the path's school, or null on a page of the board's. */
  public @Nullable SchoolId owner() {
    return school == null ? null : school.id();
  }

  public Form query() {
    return query;
  }

  public Form form() {
    return form;
  }

  /** The amount of money in a field of the posted form. */
  public Money amount(String field, String labelKey) {
    return Typed.amount(field, Message.of(labelKey), form.text(field), words.currency());
  }

  /** The class that the visitor chose as their own this school year, if it is among these. */
  public Optional<SchoolClass> ownClass(List<SchoolClass> classes) {
    Optional<String> chosen = Preferences.ownClass(request, whoseClass());
    return classes.stream()
        .filter(it -> classes.size() == 1 || chosen.equals(Optional.of(it.name())))
        .findFirst();
  }

  public PageResponse rememberingClass(String className, PageResponse reply) {
    return reply.with("Set-Cookie", Preferences.rememberClass(whoseClass(), className));
  }

  private List<Object> whoseClass() {
    return List.of(actor.name(), school().id(), school().yearInForce(now()).firstDay());
  }

  // The database

  /** Reads the rows of the path's school. */
  public <T> T read(Function<Tx, T> reader) {
    return database.read(school().id(), reader);
  }

  public <T> T readAcrossSchools(Function<Tx, T> reader) {
    return database.readAcrossSchools(reader);
  }

  /** In the path's school, or across schools on a page of the board's. */
  public <T> T readHere(Function<Tx, T> reader) {
    return school == null ? readAcrossSchools(reader) : read(reader);
  }

  /**
   * For a page's banners and status, which must never make it fail: the page may be the only one to
   * show a new link, or itself report the failure. Reading a school that has just been closed
   * throws a refusal.
   */
  public static <T> Optional<T> ifReadable(Supplier<T> reading) {
    try {
      return Optional.of(reading.get());
    } catch (DatabaseException | Refusal e) {
      Log.error("console_database_failed").withStackTrace(e).write();
      return Optional.empty();
    }
  }

  public Map<SchoolId, SchoolStatus> statuses(Tx tx, List<School> schools) {
    return site.statuses().of(tx, schools, now());
  }

  /** The {@link Fingerprint} of what the posted form showed. */
  public String shown() {
    return form.text(StaleForm.BEGAN_FROM);
  }

  @CanIgnoreReturnValue
  public <T> T write(Write<T> write) {
    if (form.isUnread(StaleForm.BEGAN_FROM)) {
      throw new IllegalStateException(write.action() + " does not check what its form showed");
    }
    return submission().write(actor, write);
  }

  /**
   * Refused unless what the form showed is still what is {@code stored}: see {@link Write#ifStill}.
   */
  @CanIgnoreReturnValue
  public <T> T writeIfStill(Write<T> write, Function<Change, ?> stored) {
    return write(write.ifStill(shown(), stored));
  }

  /** Random bytes that are never stored, and yet are the same if this form is sent again. */
  public byte[] secret(String purpose) {
    return submission().secret(purpose);
  }

  private Submission submission() {
    return Objects.requireNonNull(submission, "No form was posted");
  }

  // The reply

  /** Renders a template from src/main/jte, whose parameters are {@code v} and the given ones. */
  public PageResponse page(String template, Map<String, ?> parameters) {
    Map<String, Object> all = new HashMap<>(parameters);
    all.put("v", this);
    var html = new StringOutput();
    TEMPLATES.render(template, all, html);
    PageResponse page = PageResponse.html(html.toString());
    return outcome().isPresent() ? page.with("Set-Cookie", Preferences.forgetOutcome()) : page;
  }

  /**
   * The same, with parameters from {@link #readHere}. It renders once the connection is returned.
   */
  public PageResponse readPage(String template, Function<Tx, Map<String, ?>> parameters) {
    return page(template, readHere(parameters));
  }

  /** Goes on to a page, which says what was done. Reloading it then posts nothing again. */
  public PageResponse done(String location, String messageKey, Object... arguments) {
    var outcome = new Submission.Outcome(location, t(messageKey, arguments));
    submission().keep(outcome);
    return leadTo(outcome);
  }

  /** The reply that this form got when it was first sent. */
  PageResponse doneBefore() {
    return leadTo(
        submission()
            .firstOutcome()
            .orElseGet(() -> new Submission.Outcome("/", t("console.done_before"))));
  }

  private static PageResponse leadTo(Submission.Outcome outcome) {
    return PageResponse.redirect(outcome.location())
        .with("Set-Cookie", Preferences.tell(outcome.words()));
  }

  /** The address of a page of the path's school, with a query as for {@link #href}. */
  public String schoolHref(String page, Object... query) {
    return href(ConsolePaths.school(school().id(), page), query);
  }

  /**
   * The class for which the page was opened, as the school spells it, or else an empty string. An
   * unknown class is refused, since its forms would otherwise be for the whole school.
   */
  public String forClass() {
    String name = query.text("class");
    return name.isEmpty() ? "" : read(tx -> Classes.require(tx, school().id(), name)).name();
  }

  /** Like {@link #schoolHref}, for a link or a form that stays with the page's class. */
  public String classHref(String page, Object... more) {
    return schoolHref(page, Lists.asList("class", query.text("class"), more).toArray());
  }

  /** Where a form leads when it is saved or left: its class's week, or else this page. */
  public String weekOr(String page) {
    return classHref(query.text("class").isEmpty() ? page : "week");
  }

  /** An address with a query, from names and values in turn. Empty values are left out. */
  public static String href(String path, Object... namesAndValues) {
    var query = new StringJoiner("&", "?", "").setEmptyValue("");
    for (int i = 0; i < namesAndValues.length; i += 2) {
      String value = namesAndValues[i + 1].toString();
      if (!value.isEmpty()) {
        query.add(namesAndValues[i] + "=" + URLEncoder.encode(value, UTF_8));
      }
    }
    return path + query;
  }

  // For templates

  public Words words() {
    return words;
  }

  public String t(String key, Object... arguments) {
    return words.of(key, arguments);
  }

  public String t(Message message) {
    return words.of(message);
  }

  /**
   * What was typed into a field of the posted form, or else its stored value. After a conflict, a
   * field that was left alone shows the stored value too, so saving again does not undo it.
   */
  public String value(String field, String stored) {
    boolean follows =
        StaleForm.wasRefused(this) && Fingerprint.isUntouched(shown(), field, form.text(field));
    return form.has(field) && !follows ? form.text(field) : stored;
  }

  public String nameOf(School named) {
    return nameOf(named.id(), named.name());
  }

  /** With its ID, where another school has that name too. */
  public String nameOf(SchoolId id, String name) {
    if (labels == null) {
      try {
        labels = readAcrossSchools(SchoolLabels::read);
      } catch (DatabaseException e) {
        // The page may be the one sight of a new link, or itself report the failure.
        labels = SchoolLabels.UNKNOWN;
      }
    }
    return labels.of(id, name);
  }

  /** That of the path's school. Empty if there is none, or if it cannot be read. */
  public Optional<SchoolStatus> status() {
    return Optional.ofNullable(school)
        .flatMap(one -> ifReadable(() -> read(tx -> statuses(tx, List.of(one)))))
        .map(statuses -> statuses.get(school().id()));
  }

  public List<Refusal.Problem> problems() {
    return problems;
  }

  /** What is wrong with one field, or an empty string. */
  public String problem(String field) {
    return problems.stream()
        .filter(problem -> field.equals(problem.field()))
        .map(problem -> t(problem.message()))
        .collect(Collectors.joining(" "));
  }

  public Optional<String> outcome() {
    return Preferences.outcome(request);
  }

  public boolean isCurrent(List<Menu.Item> items, Menu.Item item) {
    return Menu.current(items, request.getPath()).equals(Optional.of(item));
  }

  /** The address to come back to, where asking for it again shows this page. */
  public Optional<String> address() {
    return request.getMethod().equals("GET") && !actor.equals(NOBODY)
        ? Optional.of(request.getPath() + request.getQuery().map(text -> "?" + text).orElse(""))
        : Optional.empty();
  }
}
