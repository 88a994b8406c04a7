package org.asunani.student.model;

import static org.asunani.student.model.OpenAiJson.at;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an error is about. Servers agree on no one field for that, so all their labels are read. The
 * message never is, since it may echo the question.
 */
enum OpenAiError {
  /** A filter turned the text away. */
  FILTER,
  /** This one request is unacceptable, and the next may well be answered. */
  PROMPT,
  /** It may come as a 429, but waiting does not help. */
  NO_CREDIT,
  PROVIDER;

  private static final Set<Integer> PROMPT_STATUSES = Set.of(400, 413, 422, 451);

  private static final Pattern FILTER_LABEL =
      Pattern.compile(
          "content_?(filter|policy)|responsibleaipolicy|moderation|data_?inspection|invalid_prompt");

  private static final Pattern PROMPT_LABEL =
      Pattern.compile(
          "\\b(400|413|422|451)\\b|invalid_?(request|argument)|bad_?request|validation"
              + "|context_(length|size|window)|too_(large|long)");

  private static final Pattern CREDIT_LABEL =
      Pattern.compile("insufficient_?(quota|balance|credit|funds)|exceeded_current_quota|billing");

  /** These come with the type "invalid_request_error" too. */
  private static final Pattern PROVIDER_LABEL =
      Pattern.compile("\\b(40[1-4]|429|5\\d\\d)\\b|api_key|model_not_found|rate_limit|quota");

  /** For a response whose status is not 200. */
  static OpenAiError of(int status, String body) {
    try {
      OpenAiError labelled = of(JsonParser.parseString(body));
      if (status / 100 == 4 && (labelled == FILTER || labelled == NO_CREDIT)) {
        return labelled;
      }
    } catch (JsonParseException notJson) {
      // The status alone then tells.
    }
    return PROMPT_STATUSES.contains(status) ? PROMPT : PROVIDER;
  }

  /** For an error inside a stream, which has no status of its own. */
  static OpenAiError of(JsonElement body) {
    JsonElement error = at(body, "error");
    String labels =
        Stream.of(body, error, at(error, "innererror"))
            .flatMap(
                part -> Stream.of("code", "type", "status", "error_type").map(key -> at(part, key)))
            .filter(JsonElement::isJsonPrimitive)
            .map(label -> label.getAsString().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(" "));
    // OpenRouter's moderation has no label, and the status of a wrong key.
    if (FILTER_LABEL.matcher(labels).find()
        || !at(error, "metadata", "flagged_input").isJsonNull()) {
      return FILTER;
    } else if (CREDIT_LABEL.matcher(labels).find()) {
      return NO_CREDIT;
    }
    return PROMPT_LABEL.matcher(labels).find() && !PROVIDER_LABEL.matcher(labels).find()
        ? PROMPT
        : PROVIDER;
  }
}
