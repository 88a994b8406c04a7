package org.asunani.model;

import com.google.common.primitives.Longs;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import org.asunani.model.Ending.Stop;
import org.asunani.school.SchoolId;

/** The request and the chunks of a streamed chat completion. */
final class OpenAiJson {
  private OpenAiJson() {}

  static String request(ModelSettings settings, String capName, Prompt prompt, SchoolId school) {
    var messages = new JsonArray();
    messages.add(message("system", prompt.instructions()));
    for (Prompt.Turn turn : prompt.history()) {
      messages.add(message("user", turn.question()));
      messages.add(message("assistant", turn.answer()));
    }
    messages.add(message("user", prompt.message()));
    var streamOptions = new JsonObject();
    streamOptions.addProperty("include_usage", true);
    var request = new JsonObject();
    request.addProperty("model", settings.model());
    request.add("messages", messages);
    request.addProperty(capName, settings.maxOutputTokens());
    request.addProperty("stream", true);
    request.add("stream_options", streamOptions);
    request.addProperty("user", school.value());
    return request.toString();
  }

  private static JsonObject message(String role, String content) {
    var message = new JsonObject();
    message.addProperty("role", role);
    message.addProperty("content", content);
    return message;
  }

  /** Returns the chunk's text, and tells {@code progress} the rest. */
  static String readChunk(String json, Progress progress) throws BrokenStream {
    try {
      JsonObject chunk = JsonParser.parseString(json).getAsJsonObject();
      if (!at(chunk, "error").isJsonNull()) {
        throw new BrokenStream("the provider sent an error");
      }
      JsonElement choice =
          chunk.get("choices") instanceof JsonArray choices && !choices.isEmpty()
              ? choices.get(0)
              : JsonNull.INSTANCE;
      String reason = text(at(choice, "finish_reason"));
      if (!reason.isEmpty()) {
        progress.stopped(stop(reason));
      }
      readUsage(at(chunk, "usage"), progress);
      return text(at(choice, "delta", "content"));
    } catch (JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | NumberFormatException
        | ArithmeticException e) {
      throw new BrokenStream("a chunk is not a chat completion's JSON");
    }
  }

  private static void readUsage(JsonElement usage, Progress progress) {
    JsonElement completion = at(usage, "completion_tokens");
    if (completion.isJsonNull()) {
      return;
    }
    long input = count(at(usage, "prompt_tokens"));
    // OpenAI counts reasoning inside the completion; some others beside it, and in the total.
    long output =
        Longs.max(
            count(completion),
            count(at(usage, "completion_tokens_details", "reasoning_tokens")),
            count(at(usage, "total_tokens")) - input);
    long cached = count(at(usage, "prompt_tokens_details", "cached_tokens"));
    progress.reported(input, cached, count(completion), output - count(completion));
  }

  private static Stop stop(String reason) {
    return switch (reason) {
      case "stop", "eos" -> Stop.COMPLETE;
      case "length" -> Stop.OUTPUT_CAP;
      case "content_filter" -> Stop.BLOCKED;
      default -> Stop.FAILED;
    };
  }

  /** Servers differ in whether they leave a field out or send null. */
  private static JsonElement at(JsonElement root, String... path) {
    JsonElement value = root;
    for (String name : path) {
      value =
          value instanceof JsonObject object && object.has(name)
              ? object.get(name)
              : JsonNull.INSTANCE;
    }
    return value;
  }

  private static String text(JsonElement value) {
    return value.isJsonNull() ? "" : value.getAsString();
  }

  private static int count(JsonElement value) {
    return value.isJsonNull() ? 0 : value.getAsBigDecimal().intValueExact();
  }
}
