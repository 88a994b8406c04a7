package org.asunani.reply;

import com.google.gson.JsonObject;
import java.time.Duration;
import org.asunani.db.DatabaseException;
import org.asunani.page.RefusalTexts;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/**
 * A request that got no answer.
 *
 * @param fault what is wrong with a malformed request, for whoever wrote the client; a student is
 *     shown the reason's own text instead
 */
public record Refusal(Reason reason, @Nullable Duration retryAfter, @Nullable String fault)
    implements Reply {
  public static final Refusal UNAVAILABLE = retry(Reason.QUOTA_UNAVAILABLE, Duration.ofSeconds(5));

  private static final Refusal BUSY = retry(Reason.BUSY, Duration.ofSeconds(3));

  public static Refusal of(Reason reason) {
    return new Refusal(reason, null, null);
  }

  public static Refusal retry(Reason reason, @Nullable Duration after) {
    return new Refusal(reason, after, null);
  }

  /** For a request that ended in this exception. */
  public static Refusal after(RuntimeException failure) {
    if (failure instanceof NoRoom) {
      return BUSY;
    }
    return failure instanceof DatabaseException ? UNAVAILABLE : of(Reason.INTERNAL);
  }

  public static Refusal invalid(String fault) {
    return new Refusal(Reason.INVALID_REQUEST, null, fault);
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
    json.addProperty(
        "message", fault != null ? fault : RefusalTexts.of(reason.textKey(), language));
    if (retryAfter != null) {
      json.addProperty("retryAfterSeconds", Math.max(1, retryAfter.plusMillis(999).toSeconds()));
    }
    return json;
  }
}
