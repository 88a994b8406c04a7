package org.asunani.student;

import com.google.cloud.functions.HttpFunction;
import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.asunani.config.Env;
import org.asunani.db.StartChecks;
import org.asunani.student.chat.Answerer;
import org.asunani.student.chat.QuestionFlow;
import org.asunani.student.classroom.Classrooms;
import org.asunani.student.classroom.SchoolIndexes;
import org.asunani.student.help.HelpDesk;
import org.asunani.student.http.AttachmentEndpoint;
import org.asunani.student.http.ChatEndpoint;
import org.asunani.student.http.ClassEndpoints;
import org.asunani.student.http.ClassReads;
import org.asunani.student.http.StudentRoutes;
import org.asunani.student.model.Model;
import org.asunani.student.model.ModelSettings;
import org.asunani.student.page.StudentPage;
import org.asunani.student.pool.Deadline;
import org.asunani.student.pool.FirstLoads;
import org.asunani.student.pool.Indexer;
import org.asunani.student.pool.LinkDirectory;
import org.asunani.student.pool.PageConnections;
import org.asunani.student.pool.QuestionQueue;
import org.asunani.student.pool.RequestSlots;
import org.asunani.student.pool.StudentDatabase;
import org.asunani.student.prompt.Prompts;
import org.asunani.student.quota.Quota;
import org.asunani.student.sharing.Sharing;
import org.jspecify.annotations.Nullable;

/** The public function: the student page and its API. It is ready to serve once constructed. */
public final class StudentFunction implements HttpFunction, AutoCloseable {
  private static final Duration READY_TIMEOUT = Duration.ofSeconds(5);

  private final StudentDatabase database;
  private final HelpDesk helpDesk;
  private final @Nullable Model model;
  private final StudentRoutes routes;

  /** For the Functions Framework's own launcher. */
  public StudentFunction() {
    this(StudentSettings.from(Env.system()), Clock.systemUTC());
  }

  public StudentFunction(StudentSettings settings, Clock clock) {
    ModelSettings modelSettings = settings.model();
    var prompts = new Prompts(modelSettings.caps().promptBytes());
    // Each of these is slow in a new JVM, and none needs another.
    var opening =
        Startup.inBackground(
            () ->
                Optional.of(modelSettings)
                    .filter(ModelSettings::hasModel)
                    .map(m -> m.open(settings.capacity().answers())));
    var warmingUp = Startup.inBackground(() -> Startup.warmUp(prompts, settings.country(), clock));
    try {
      database =
          new StudentDatabase(
              settings.pool(),
              tx -> StartChecks.forFunction(tx, StartChecks.STUDENT_ROLE, settings.exchange()));
    } catch (RuntimeException e) {
      var unused = opening.thenAccept(opened -> opened.ifPresent(Model::close));
      throw e;
    }
    try {
      Startup.result(warmingUp);
      model = Startup.result(opening).orElse(null);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }

    var pageConnections = new PageConnections(database, settings.capacity());
    var indexes = new SchoolIndexes(Runtime.getRuntime().maxMemory());
    var indexer = new Indexer(indexes, pageConnections, settings.capacity(), clock);
    var classrooms = new Classrooms(indexes);
    var slots = new RequestSlots(settings.capacity());
    var links = new LinkDirectory(database, slots);
    helpDesk = new HelpDesk(database, links, settings.country(), settings.helpTimeout(), clock);
    var classReads =
        new ClassReads(
            links,
            slots,
            pageConnections,
            indexer,
            classrooms,
            helpDesk,
            new FirstLoads(pageConnections, clock),
            settings.revision(),
            clock);
    var classes = new ClassEndpoints(classReads, slots, helpDesk, modelSettings);
    QuestionFlow flow = null;
    if (model != null) {
      flow =
          new QuestionFlow(
              new QuestionQueue(
                  database, slots, pageConnections, indexer, settings.capacity(), settings.mode()),
              new Quota(modelSettings, settings.exchange(), settings.holdExpiry()),
              new Sharing(settings.sharing(), indexes, modelSettings),
              new Answerer(classrooms, prompts, model),
              helpDesk,
              clock);
    }
    Runnable checkDatabase =
        () -> {
          try (RequestSlots.Slot ignored = slots.take(RequestSlots.Kind.READ, null)) {
            pageConnections.ping(Deadline.after(READY_TIMEOUT));
          }
          helpDesk.catchUp();
        };
    var chat = new ChatEndpoint(links, slots, classReads, helpDesk, flow);
    routes =
        new StudentRoutes(
            new StudentPage(settings.country()),
            chat,
            classes,
            new AttachmentEndpoint(classReads, pageConnections),
            checkDatabase,
            settings.revision(),
            clock);
  }

  @Override
  public void service(HttpRequest request, HttpResponse response) throws IOException {
    routes.service(request, response);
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
