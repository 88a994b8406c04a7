package org.asunani.student.reply;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import org.asunani.help.DefaultHelplines;
import org.asunani.help.HelpText;
import org.asunani.help.Helpline;
import org.asunani.text.Language;

/**
 * The reply to a call for help: the school's own helplines or, with none, its country's.
 *
 * @param fromSchool false if these only stand in, so that the page keeps what it knew of the school
 */
public record HelpReply(String country, List<Helpline> schoolHelplines, boolean fromSchool)
    implements Reply {

  private static final Gson GSON = new Gson();

  /** For when the link is not live, or the school could not be read. */
  public static HelpReply withoutSchool(String country) {
    return new HelpReply(country, List.of(), false);
  }

  @Override
  public String event() {
    return "support";
  }

  @Override
  public JsonObject toJson(Language language) {
    var json = new JsonObject();
    json.addProperty("message", HelpText.in(language));
    json.addProperty("fromSchool", fromSchool);
    offerIn(json, language);
    return json;
  }

  /** Adds the helplines to any reply, and names their language, which may not be the page's. */
  public void offerIn(JsonObject reply, Language language) {
    reply.add("helplines", helplines(language));
    reply.addProperty("language", language.tag());
  }

  /** The HTTP API has each under the names of {@link Helpline}'s components. */
  public JsonElement helplines(Language language) {
    return GSON.toJsonTree(DefaultHelplines.shown(schoolHelplines, country, language));
  }
}
