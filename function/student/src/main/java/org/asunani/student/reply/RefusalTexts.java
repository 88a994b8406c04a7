package org.asunani.student.reply;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.asunani.text.Bundled;
import org.asunani.text.Language;

/** What a refused student is told, from the text files that the page itself uses. */
public final class RefusalTexts {
  private static final Map<Language, JsonObject> LOADED = new ConcurrentHashMap<>();

  private RefusalTexts() {}

  /** The key is an error's {@code reason}, or one of the few others under "refusal". */
  public static String of(String key, Language language) {
    JsonObject refusals = LOADED.computeIfAbsent(language, RefusalTexts::load);
    checkArgument(refusals.has(key), "No refusal text for %s in %s", key, language.tag());
    return refusals.get(key).getAsString();
  }

  private static JsonObject load(Language language) {
    return JsonParser.parseString(Bundled.text("page/texts/" + language.tag() + ".json"))
        .getAsJsonObject()
        .getAsJsonObject("refusal");
  }
}
