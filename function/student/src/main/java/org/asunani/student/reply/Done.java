package org.asunani.student.reply;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.UUID;
import org.asunani.notice.Notice;
import org.asunani.text.Language;

/** An answer that has been paid for and saved. */
public record Done(UUID messageId, List<Notice> sources, boolean truncated, boolean unanswered)
    implements Reply {
  @Override
  public String event() {
    return "done";
  }

  @Override
  public JsonObject toJson(Language language) {
    var list = new JsonArray();
    for (Notice notice : sources) {
      var source = new JsonObject();
      source.addProperty("key", notice.key());
      source.addProperty("title", notice.title());
      list.add(source);
    }
    var json = new JsonObject();
    json.addProperty("messageId", messageId.toString());
    json.add("sources", list);
    if (truncated) {
      json.addProperty("truncated", true);
    }
    if (unanswered) {
      json.addProperty("unanswered", true);
    }
    return json;
  }
}
