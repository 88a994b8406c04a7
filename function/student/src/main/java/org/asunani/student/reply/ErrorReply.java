package org.asunani.student.reply;

import com.google.gson.JsonObject;
import java.time.Duration;
import java.time.LocalDate;
import org.asunani.db.DatabaseException;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/**
 * A request that got no answer.
 *
 * @param fault what is wrong with a malformed request, for whoever wrote the client; a student is
 *     shown the reason's own text instead
 * @param startsOn the day from which a link that was made ahead works
 */
public record ErrorReply(
    Reason reason,
    @Nullable Duration retryAfter,
    @Nullable String fault,
    @Nullable LocalDate startsOn)
    implements Reply {
  public static final ErrorReply UNAVAILABLE =
      retry(Reason.QUOTA_UNAVAILABLE, Duration.ofSeconds(5));

  private static final ErrorReply BUSY = retry(Reason.BUSY, Duration.ofSeconds(3));

  public static ErrorReply of(Reason reason) {
    return new ErrorReply(reason, null, null, null);
  }

  public static ErrorReply notStarted(LocalDate startsOn) {
    return new ErrorReply(Reason.LINK_NOT_STARTED, null, null, startsOn);
  }

  public static ErrorReply retry(Reason reason, @Nullable Duration after) {
    return new ErrorReply(reason, after, null, null);
  }

  /** For a request that ended in this exception. */
  public static ErrorReply after(RuntimeException failure) {
    if (failure instanceof InstanceBusy) {
      return BUSY;
    }
    return failure instanceof DatabaseException ? UNAVAILABLE : of(Reason.INTERNAL);
  }

  public static ErrorReply invalid(String fault) {
    return new ErrorReply(Reason.INVALID_REQUEST, null, fault, null);
  }

  @Override
  public String event() {
    return "error";
  }

  @Override
  public JsonObject toJson(Language language) {
    var json = new JsonObject();
    json.addProperty("status", reason.status());
    json.addProperty("reason", reason.publicName());
    String message = fault != null ? fault : RefusalTexts.of(reason.textKey(), language);
    if (startsOn != null) {
      json.addProperty("startsOn", startsOn.toString());
      message = message.replace("{}", language.spell(startsOn));
    }
    json.addProperty("message", message);
    if (retryAfter != null) {
      json.addProperty("retryAfterSeconds", Math.max(1, retryAfter.plusMillis(999).toSeconds()));
    }
    return json;
  }
}
