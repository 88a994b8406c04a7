package org.asunani.testbed;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.stream.Collectors;

/**
 * All that came back for one question.
 *
 * @param firstWordNanos from sending the question to its first delta; -1 if none came
 * @param lastFrameNanos the same to its last frame, after which the response may stay open
 */
public record ChatResult(List<Frame> frames, long firstWordNanos, long lastFrameNanos) {
  /** One event of the stream. */
  public record Frame(String event, JsonObject data) {}

  public Frame last() {
    return frames.get(frames.size() - 1);
  }

  /** {@code done}, {@code support}, a refusal's reason, or {@code cut} if no last frame came. */
  public String outcome() {
    if (frames.isEmpty() || last().event().equals("delta")) {
      return "cut";
    }
    return last().event().equals("error")
        ? last().data().get("reason").getAsString()
        : last().event();
  }

  public String text() {
    return frames.stream()
        .filter(frame -> frame.event().equals("delta"))
        .map(frame -> frame.data().get("text").getAsString())
        .collect(Collectors.joining());
  }

  public List<String> sourceKeys() {
    return last().data().getAsJsonArray("sources").asList().stream()
        .map(source -> source.getAsJsonObject().get("key").getAsString())
        .toList();
  }
}
