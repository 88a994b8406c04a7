package org.asunani.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.asunani.testbed.ChatResult;
import org.asunani.testbed.StudentClient;

/**
 * One question, and what its student saw.
 *
 * @param outcome {@code done}, an error's reason, or one of this class's constants
 * @param result null unless the student saw the stream to its end
 */
record Question(
    int number, Board.Classroom classroom, Instant sentAt, String outcome, ChatResult result) {
  static final String DONE = "done";
  static final String SPARED = "model_failed, by the breaker";
  static final String LEFT = "(the student left)";
  static final String LOST = "(the instance was stopped)";
  static final String BROKEN = "(no proper end)";

  /** The question's number in letters, since masking hides long runs of digits. */
  static final Pattern TAG = Pattern.compile("zq([a-j]+)qz");

  /** When a student walks away. */
  enum Leaves {
    NEVER,
    AT_ONCE,
    AFTER_FIRST_WORD
  }

  static String text(int number) {
    var letters = new StringBuilder();
    Integer.toString(number).chars().forEach(digit -> letters.append((char) (digit - '0' + 'a')));
    return "What do we bring for the trip? zq" + letters + "qz";
  }

  static OptionalInt numberIn(String text) {
    return TAG.matcher(text)
        .results()
        .mapToInt(tag -> tag.group(1).chars().reduce(0, (sum, letter) -> sum * 10 + letter - 'a'))
        .findFirst();
  }

  static Question ask(
      int number, Board.Classroom classroom, String device, Instance.Life instance, Leaves leaves) {
    Instant sentAt = Instant.now();
    var student = new StudentClient(instance.port(), classroom.code(), device);
    try {
      if (leaves != Leaves.NEVER) {
        askAndLeave(student, text(number), leaves);
        return new Question(number, classroom, sentAt, LEFT, null);
      }
      ChatResult result = student.ask(text(number));
      long lastFrames = result.frames().stream().filter(f -> !f.event().equals("delta")).count();
      if (lastFrames == 1 && !result.last().event().equals("delta")) {
        boolean spared =
            result.outcome().equals("model_failed")
                && result.last().data().has("retryAfterSeconds");
        return new Question(number, classroom, sentAt, spared ? SPARED : result.outcome(), result);
      }
    } catch (IOException | UncheckedIOException cut) {
      // No different from a stream that ended too soon.
    }
    return new Question(number, classroom, sentAt, instance.serving() ? BROKEN : LOST, null);
  }

  private static void askAndLeave(StudentClient student, String text, Leaves leaves)
      throws IOException {
    byte[] body = ("{\"question\":\"" + text + "\"}").getBytes(UTF_8);
    HttpURLConnection http = student.open("/api/chat", null);
    http.setRequestProperty("Content-Type", "application/json");
    http.setDoOutput(true);
    // Otherwise nothing is sent until the response is asked for.
    http.setFixedLengthStreamingMode(body.length);
    try (var out = http.getOutputStream()) {
      out.write(body);
    }
    if (leaves == Leaves.AFTER_FIRST_WORD) {
      http.getInputStream().read();
    }
    http.disconnect();
  }
}
