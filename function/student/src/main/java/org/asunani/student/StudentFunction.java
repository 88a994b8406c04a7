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
import org.asunani.config.Env;
import org.asunani.db.Database;
import org.asunani.db.DatabaseException;
import org.asunani.db.StartChecks;
import org.asunani.log.Log;
import org.asunani.model.Model;
import org.asunani.model.ModelSettings;
import org.asunani.page.StudentPage;
import org.asunani.prompt.Prompts;
import org.asunani.reply.Reason;
import org.asunani.reply.Refusal;
import org.asunani.student.Requests.Malformed;
import org.asunani.student.pool.LinkDirectory;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/** The public function: the student page and its API. It is ready to serve once constructed. */
public final class StudentFunction implements HttpFunction, AutoCloseable {
  private final Database database;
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
                    .map(m -> m.open(settings.concurrency())));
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

    var classrooms = new Classrooms(Runtime.getRuntime().maxMemory() / 4);
    var links = new LinkDirectory(database, settings.linePatience());
    var helpDesk = new HelpDesk(database, links, settings, clock);
    classes = new ClassEndpoints(database, links, classrooms, helpDesk, settings, clock);
    QuestionFlow flow = null;
    if (model != null) {
      var answerer = new Answerer(classrooms, prompts, model, clock);
      flow = new QuestionFlow(database, settings, answerer, clock);
    }
    chat = new ChatEndpoint(links, helpDesk, flow);
  }

  private static Database openDatabase(StudentSettings settings) {
    return Database.openChecked(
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
    JsonResult result;
    try {
      language = Requests.parameter(request, "locale").map(Language::nearest).orElse(language);
      result = route(request);
    } catch (Malformed e) {
      result = JsonResult.refused(e.refusal());
    } catch (DatabaseException e) {
      Log.warning("search_unavailable").with("cause", e.getMessage()).write();
      result = JsonResult.refused(Refusal.UNAVAILABLE);
    } catch (RuntimeException e) {
      Log.error("request_failed").withStackTrace(e).write();
      result = JsonResult.refused(Refusal.of(Reason.INTERNAL));
    }
    result.send(response, language);
  }

  private JsonResult route(HttpRequest request) throws Malformed {
    boolean get = request.getMethod().equals("GET");
    boolean post = request.getMethod().equals("POST");
    return switch (request.getPath()) {
      // No database here: an instance that cannot reach it still gives helplines.
      case "/health" -> JsonResult.ok(new JsonObject());
      case "/" -> only("GET");
      case "/api/class" -> get ? classes.overview(request) : only("GET");
      case "/api/notices" -> get ? classes.notices(request) : only("GET");
      case "/api/help" -> get ? classes.helplines(request) : only("GET");
      case "/api/search" -> post ? classes.search(request) : only("POST");
      case "/api/feedback" -> post ? classes.feedback(request) : only("POST");
      default -> JsonResult.NOT_FOUND;
    };
  }

  private static JsonResult only(String method) {
    var refusal = new Refusal(Reason.WRONG_METHOD, null, "The method must be " + method + ".");
    return (response, language) -> {
      response.appendHeader("Allow", method);
      JsonResult.refused(refusal).send(response, language);
    };
  }

  /** Lets model calls run this much longer, so that each is settled before the instance dies. */
  void cutCallsAfter(Duration grace) {
    if (model != null) {
      model.cutCallsAfter(grace);
    }
  }

  int borrowedConnections() {
    return database.borrowedConnections();
  }

  @Override
  public void close() {
    if (model != null) {
      model.close();
    }
    database.close();
  }
}
