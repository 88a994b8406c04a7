package org.asunani.student.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.functions.HttpRequest;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.classroom.ClassLinks;
import org.asunani.student.classroom.Classroom;
import org.asunani.student.classroom.ClassroomJson;
import org.asunani.student.classroom.Classrooms;
import org.asunani.student.classroom.Need;
import org.asunani.student.classroom.Translations;
import org.asunani.student.help.HelpDesk;
import org.asunani.student.pool.Deadline;
import org.asunani.student.pool.Indexer;
import org.asunani.student.pool.LinkDirectory;
import org.asunani.student.pool.Reads;
import org.asunani.student.pool.RequestSlots;
import org.asunani.student.pool.Views;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.NoRoom;
import org.asunani.text.Language;

/**
 * The way of a request that reads what a class may see: its slot, its link, its view, its reply.
 */
public final class ClassReads {
  private static final Duration PATIENCE = Duration.ofSeconds(16);
  private static final Duration RECHECK_PATIENCE = Duration.ofSeconds(2);
  private static final Duration TRANSLATIONS_PATIENCE = Duration.ofSeconds(8);

  private static final int KEPT_REPLY_BYTES = 16 << 20;
  private static final int BYTES_BESIDE_A_REPLY = 250;

  /** A request that has its slot, and a link that was live with this view a moment ago. */
  record Reader(ClassLink link, String view, RequestSlots.Use use, Deadline deadline) {}

  private final LinkDirectory links;
  private final RequestSlots slots;
  private final HelpDesk helpDesk;
  private final Reads reads;
  private final Indexer indexer;
  private final Classrooms classrooms;
  private final String release;
  private final Clock clock;
  private final Views views;
  private final LinkRefusals refusals;
  private final RequestPace pagePace = new RequestPace();

  /** By tag. After a change, every open page of a class wants the same new reply. */
  private final Cache<String, KeptReply> replies =
      CacheBuilder.newBuilder()
          .maximumWeight(KEPT_REPLY_BYTES)
          .<String, KeptReply>weigher((tag, reply) -> BYTES_BESIDE_A_REPLY + reply.bytes())
          .build();

  /** {@code release} differs wherever two instances could write the same view differently. */
  public ClassReads(
      LinkDirectory links,
      RequestSlots slots,
      Reads reads,
      Indexer indexer,
      Classrooms classrooms,
      HelpDesk helpDesk,
      String release,
      Clock clock) {
    this.links = links;
    this.slots = slots;
    this.helpDesk = helpDesk;
    this.reads = reads;
    this.indexer = indexer;
    this.classrooms = classrooms;
    this.release = release;
    this.clock = clock;
    this.views = new Views(reads, clock);
    this.refusals = new LinkRefusals(reads, clock);
  }

  /**
   * For a reply that follows from the class's view, the language and {@code subject} alone. It gets
   * a tag, and a request that already has that tag gets a 304, which needs nothing in memory.
   */
  JsonResult tagged(
      HttpRequest request,
      Language language,
      String subject,
      Function<ClassroomJson, JsonResult> respond) {
    Optional<String> held = request.getFirstHeader("If-None-Match");
    try {
      return asReader(
          request,
          held.isPresent() ? RequestSlots.Use.RECHECK : RequestSlots.Use.READ,
          reader -> {
            String all =
                String.join(
                    "\n",
                    reader.link().school().value(),
                    reader.view(),
                    release,
                    language.tag(),
                    subject);
            String hash = Hashing.sha256().hashString(all, UTF_8).toString().substring(0, 32);
            String tag = "W/\"" + hash + "\"";
            // The header may list several tags, and a proxy may have dropped the W/.
            return held.filter(tags -> tags.contains(hash)).isPresent()
                ? JsonResult.tagged(tag, null)
                : keptOrWritten(reader, language, tag, respond);
          });
    } catch (NoRoom e) {
      if (held.isEmpty()) {
        throw e;
      }
      // No student is turned away, and a log line for each open page would add to the load.
      return JsonResult.refused(ErrorReply.after(e));
    }
  }

  private JsonResult keptOrWritten(
      Reader reader, Language language, String tag, Function<ClassroomJson, JsonResult> respond) {
    KeptReply kept = replies.getIfPresent(tag);
    if (kept != null) {
      return JsonResult.tagged(tag, kept);
    }
    return inClassroom(
        reader,
        Need.NOTICES,
        classroom -> {
          KeptReply aClassmates = replies.getIfPresent(tag);
          if (aClassmates != null) {
            return JsonResult.tagged(tag, aClassmates);
          }
          JsonResult result = write(reader, classroom, language, respond);
          // The class may have changed again since its view was read.
          if (!result.isOk() || !reader.view().equals(classroom.view())) {
            return result;
          }
          var written = new KeptReply(result.body().apply(language));
          replies.put(tag, written);
          return JsonResult.tagged(tag, written);
        });
  }

  JsonResult untagged(
      HttpRequest request,
      Language language,
      Need need,
      Function<ClassroomJson, JsonResult> respond) {
    return asReader(
        request,
        RequestSlots.Use.READ,
        reader ->
            inClassroom(reader, need, classroom -> write(reader, classroom, language, respond)));
  }

  /** {@code work} needs a live link, and nothing of its school in memory. */
  <T> JsonResult inTransaction(
      HttpRequest request, BiFunction<Tx, ClassLink, T> work, Function<T, JsonResult> respond) {
    return asReader(
        request,
        RequestSlots.Use.READ,
        reader ->
            respond.apply(
                reads.asTenant(
                    reader.link().school(),
                    reader.deadline(),
                    tx -> work.apply(tx, reader.link()))));
  }

  /** Whether the request's link is past this pace. */
  boolean floods(HttpRequest request, RequestPace pace) {
    return Requests.linkCode(request)
        .flatMap(links::find)
        .filter(link -> floods(link, pace))
        .isPresent();
  }

  /** If it is past its pace, its teachers come to hear of it. */
  private boolean floods(ClassLink link, RequestPace pace) {
    RequestPace.Verdict verdict = pace.judge(link);
    if (verdict == RequestPace.Verdict.FLOOD) {
      try (RequestSlots.Slot ignored = slots.take(RequestSlots.Use.READ, null)) {
        reads.asTenant(
            link.school(),
            Deadline.after(PATIENCE),
            tx -> {
              ClassLinks.noteFlood(tx, link, clock.instant());
              return true;
            });
      }
    }
    return verdict != RequestPace.Verdict.PASSED;
  }

  private JsonResult asReader(
      HttpRequest request, RequestSlots.Use use, Function<Reader, JsonResult> respond) {
    Deadline deadline =
        Deadline.after(use == RequestSlots.Use.RECHECK ? RECHECK_PATIENCE : PATIENCE);
    ClassLink link =
        Requests.linkCode(request).flatMap(code -> links.find(code, use, deadline)).orElse(null);
    if (link == null) {
      return JsonResult.LINK_GONE;
    }
    // The page's own requests are never refused for their rate: that would punish the classmates.
    var unused = floods(link, pagePace);
    try (RequestSlots.Slot ignored = slots.take(use, link.school())) {
      Optional<String> view = views.of(link, use, deadline);
      helpDesk.catchUp();
      return view.isPresent()
          ? respond.apply(new Reader(link, view.get(), use, deadline))
          : JsonResult.refused(refusals.of(link));
    }
  }

  /** {@code respond} holds no connection. */
  private JsonResult inClassroom(
      Reader reader, Need need, Function<Classroom, JsonResult> respond) {
    SchoolId school = reader.link().school();
    Function<Tx, Optional<Classroom>> open =
        tx -> classrooms.open(tx, reader.link(), reader.view(), need, clock.instant());
    return indexer
        .with(
            school,
            reader.use(),
            need,
            reader.deadline(),
            () -> reads.asTenant(school, reader.deadline(), open))
        .map(respond)
        .orElseGet(() -> JsonResult.refused(refusals.of(reader.link())));
  }

  private JsonResult write(
      Reader reader,
      Classroom classroom,
      Language language,
      Function<ClassroomJson, JsonResult> respond) {
    var translations = new Translations(classroom, language);
    JsonResult result = respond.apply(new ClassroomJson(classroom, translations));
    if (!translations.needReading()) {
      return result;
    }
    // A second short read, since a search must not hold a connection while it ranks.
    SchoolId school = reader.link().school();
    return reads.asTenant(
        school,
        reader.use() == RequestSlots.Use.RECHECK
            ? reader.deadline()
            : Deadline.after(TRANSLATIONS_PATIENCE),
        tx -> {
          translations.read(tx, school);
          return result;
        });
  }
}
