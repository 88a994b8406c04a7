package org.asunani.student.http;

import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import java.io.IOException;
import java.time.Duration;
import org.asunani.log.Log;
import org.asunani.notice.Attachment;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.ClassLink;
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
  private static final Duration SENDING_TIME = Duration.ofMinutes(2);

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
    try {
      return reads.withLiveLink(
          request,
          RequestSlots.Kind.DOWNLOAD,
          live ->
              reads.inClassroom(
                  live,
                  IndexLayer.NOTICES,
                  room ->
                      room.notices()
                              .find(key)
                              .filter(it -> it.attachments().contains(file))
                              .isEmpty()
                          ? JsonResult.NOT_FOUND
                          : send(live.link(), file, response)));
    } catch (InstanceBusy e) {
      // A class that opens a photo together is no reason to alert anyone. Its pages try again.
      return JsonResult.refused(ErrorReply.after(e));
    }
  }

  /** A piece at a time, with the connection given back before each goes to the phone. */
  private JsonResult send(ClassLink link, Attachment file, HttpResponse response) {
    SchoolId school = link.school();
    Deadline deadline = Deadline.after(SENDING_TIME);
    int size = connections.asTenant(school, deadline, tx -> file.size(tx, school)).orElse(0);
    if (size == 0) {
      return JsonResult.NOT_FOUND;
    } else if (reads.floods(link, pace, 1 + size / PIECE_BYTES)) {
      return JsonResult.refused(ErrorReply.retry(Reason.RATE_LIMITED_LINK, Duration.ofMinutes(3)));
    }
    file.headers().forEach(response::appendHeader);
    response.appendHeader("Cache-Control", "private, no-store");
    response.appendHeader("Content-Length", Integer.toString(size));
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
