package org.asunani.student.http;

import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.asunani.log.Log;
import org.asunani.notice.Attachment;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.IndexLayer;
import org.asunani.student.http.Requests.Malformed;
import org.asunani.student.pool.Deadline;
import org.asunani.student.pool.PageConnections;
import org.asunani.student.pool.RequestSlots;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.InstanceBusy;
import org.asunani.student.reply.Reason;

/** {@code GET /api/original}: passes on a notice's PDF or photo, and never looks into it. */
public final class AttachmentEndpoint {
  private static final int PIECE_BYTES = 256 << 10;

  /** Cloud Run ends the request then, and its slot must not outlive it. */
  private static final Duration SENDING_TIME = Duration.ofMinutes(1);

  private final ClassReads reads;
  private final PageConnections connections;

  /** In pieces: 500 MB at once, so a whole class can open the largest file, then 225 MB an hour. */
  private final RequestPace pace = new RequestPace(Duration.ofSeconds(4), 2000);

  public AttachmentEndpoint(ClassReads reads, PageConnections connections) {
    this.reads = reads;
    this.connections = connections;
  }

  JsonResult serve(HttpRequest request, HttpResponse response) throws Malformed {
    String key = Requests.parameter(request, "key").orElse("");
    var file = new Attachment(Requests.parameter(request, "file").orElse(""));
    Predicate<Notice> hasFile = notice -> notice.attachments().contains(file);
    try {
      return reads.withLiveLink(
          request,
          RequestSlots.Kind.DOWNLOAD,
          live ->
              reads.inClassroom(
                  live,
                  IndexLayer.NOTICES,
                  room ->
                      room.notices().find(key).stream().anyMatch(hasFile)
                          ? send(live, file, response)
                          : JsonResult.NOT_FOUND));
    } catch (InstanceBusy e) {
      // A class that opens a photo together is no reason to alert anyone. Its pages try again.
      return JsonResult.refused(ErrorReply.after(e));
    }
  }

  /** A piece at a time, with the connection given back before each goes to the phone. */
  private JsonResult send(ClassReads.LiveRequest live, Attachment file, HttpResponse response) {
    SchoolId school = live.link().school();
    long size =
        connections.asTenant(
            school, live.deadline(), tx -> Attachment.size(tx, school, List.of(file)));
    if (size == 0) {
      return JsonResult.NOT_FOUND;
    } else if (reads.floods(live.link(), pace, 1 + (int) (size / PIECE_BYTES))) {
      return JsonResult.refused(ErrorReply.retry(Reason.RATE_LIMITED_LINK, Duration.ofMinutes(3)));
    }
    file.headers().forEach(response::appendHeader);
    response.appendHeader("Cache-Control", "private, no-store");
    response.appendHeader("Content-Length", Long.toString(size));
    Deadline deadline = Deadline.after(SENDING_TIME);
    try {
      for (int sent = 0; sent < size && !deadline.hasPassed(); sent += PIECE_BYTES) {
        int offset = sent;
        var piece =
            connections.asTenant(
                school, deadline, tx -> file.read(tx, school, offset, PIECE_BYTES));
        response.getOutputStream().write(piece.orElseThrow());
      }
    } catch (IOException | RuntimeException e) {
      // The phone has left, the file was removed, or the database failed. It is too late to
      // refuse, and the length that was announced shows that the file is not whole.
      Log.info("download_cut").with("cause", e.getClass().getSimpleName()).write();
    }
    return JsonResult.SENT;
  }
}
