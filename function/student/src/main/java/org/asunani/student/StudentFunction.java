package org.asunani.student;

import com.google.cloud.functions.HttpFunction;
import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.asunani.chat.Answerer;
import org.asunani.classroom.Classrooms;
import org.asunani.classroom.SchoolIndexes;
import org.asunani.config.Env;
import org.asunani.db.StartChecks;
import org.asunani.model.Model;
import org.asunani.model.ModelSettings;
import org.asunani.page.StudentPage;
import org.asunani.prompt.Prompts;
import org.asunani.quota.Quota;
import org.asunani.reply.Reason;
import org.asunani.reply.Refusal;
import org.asunani.student.Requests.Malformed;
import org.asunani.student.pool.Deadline;
import org.asunani.student.pool.HelpDesk;
import org.asunani.student.pool.Indexer;
import org.asunani.student.pool.LinkDirectory;
import org.asunani.student.pool.QuestionLine;
import org.asunani.student.pool.Reads;
import org.asunani.student.pool.StudentDatabase;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/** The public function: the student page and its API. It is ready to serve once constructed. */
public final class StudentFunction implements HttpFunction, AutoCloseable {
  private static final Duration READY_PATIENCE = Duration.ofSeconds(5);

  private final StudentDatabase database;
  private final Reads reads;
  private final HelpDesk helpDesk;
  private final String revision;
  private final @Nullable Model model;
  private final StudentPage page;
  private final ChatEndpoint chat;
  private final ClassEndpoints classes;

  /** For the Functions Framework's own launcher. */
  public StudentFunction() {
    this(StudentSettings.from(Env.system()), Clock.systemUTC());
  }

  public StudentFunction(StudentSettings settings, Clock clock) {
    page = new StudentPage(settings.country());
    ModelSettings modelSettings = settings.model();
    var prompts = new Prompts(modelSettings.maxPromptBytes());
    // Each of these is slow in a new JVM, and none needs another.
    var opening =
        Startup.beside(
            () ->
                Optional.of(modelSettings)
                    .filter(ModelSettings::hasModel)
                    .map(m -> m.open(settings.room().answers())));
    var rehearsing = Startup.beside(() -> Startup.rehearse(prompts, settings.country(), clock));
    try {
      database = openDatabase(settings);
    } catch (RuntimeException e) {
      var unused = opening.thenAccept(opened -> opened.ifPresent(Model::close));
      throw e;
    }
    try {
      Startup.result(rehearsing);
      model = Startup.result(opening).orElse(null);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }

    revision = settings.revision();
    reads = new Reads(database, settings.room());
    var indexes = new SchoolIndexes(Runtime.getRuntime().maxMemory());
    var indexer = new Indexer(indexes, reads, settings.room(), clock);
    var classrooms = new Classrooms(indexes);
    var links = new LinkDirectory(database);
    helpDesk = new HelpDesk(database, links, settings.country(), settings.helpPatience(), clock);
    classes = new ClassEndpoints(links, reads, indexer, classrooms, helpDesk, modelSettings, clock);
    QuestionFlow flow = null;
    if (model != null) {
      flow =
          new QuestionFlow(
              new QuestionLine(database, indexer, settings.room(), settings.mode()),
              new Quota(modelSettings, settings.exchange(), settings.holdExpiry()),
              new Answerer(classrooms, prompts, model),
              helpDesk,
              clock);
    }
    chat = new ChatEndpoint(links, helpDesk, flow);
  }

  private static StudentDatabase openDatabase(StudentSettings settings) {
    return new StudentDatabase(
        settings.pool(),
        tx -> StartChecks.forFunction(tx, StartChecks.STUDENT_ROLE, settings.exchange()));
  }

  @Override
  public void service(HttpRequest request, HttpResponse response) throws IOException {
    if (request.getPath().equals("/api/chat")) {
      chat.serve(request, response);
    } else if (!page.serve(request, response)) {
      serveJson(request, response);
    }
  }

  private void serveJson(HttpRequest request, HttpResponse response) throws IOException {
    Language language = Requests.browserLanguage(request);
    try {
      language = Requests.parameter(request, "locale").map(Language::nearest).orElse(language);
    } catch (Malformed e) {
      JsonResult.refused(e.refusal()).send(response, language);
      return;
    }
    JsonResult.of(() -> route(request, response)).send(response, language);
  }

  private JsonResult route(HttpRequest request, HttpResponse response) throws Malformed {
    boolean get = request.getMethod().equals("GET");
    boolean post = request.getMethod().equals("POST");
    return switch (request.getPath()) {
      // No database here: an instance that cannot reach it still gives the page and helplines.
      case "/health" -> JsonResult.ok(new JsonObject());
      case "/ready" -> ready();
      case "/" -> only("GET", response);
      case "/api/class" -> get ? classes.overview(request) : only("GET", response);
      case "/api/notices" -> get ? classes.notices(request) : only("GET", response);
      case "/api/help" -> get ? classes.helplines(request) : only("GET", response);
      case "/api/search" -> post ? classes.search(request) : only("POST", response);
      case "/api/feedback" -> post ? classes.feedback(request) : only("POST", response);
      default -> JsonResult.NOT_FOUND;
    };
  }

  private JsonResult ready() {
    reads.ping(Deadline.after(READY_PATIENCE));
    helpDesk.catchUp();
    var json = new JsonObject();
    json.addProperty("revision", revision);
    return JsonResult.ok(json);
  }

  private static JsonResult only(String method, HttpResponse response) {
    response.appendHeader("Allow", method);
    return JsonResult.refused(
        new Refusal(Reason.WRONG_METHOD, null, "The method must be " + method + "."));
  }

  /**
   * Lets model calls run this much longer, so that each is settled before the instance dies, and
   * starts on the calls for help that are still to be recorded.
   */
  void prepareToStop(Duration grace) {
    if (model != null) {
      model.cutCallsAfter(grace);
    }
    helpDesk.catchUp();
  }

  int borrowedConnections() {
    return database.borrowedConnections();
  }

  @Override
  public void close() {
    if (model != null) {
      model.close();
    }
    helpDesk.close();
    database.close();
  }
}
