package org.asunani.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.functions.HttpFunction;
import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.db.PoolSettings;
import org.asunani.host.FunctionHost;
import org.asunani.log.Log;
import org.asunani.prompt.Prompt;
import org.asunani.school.SchoolId;
import org.asunani.student.model.Model;
import org.asunani.student.model.ModelSettings;

/**
 * The least that a function on this stack can do for a question: one counter upsert, the same
 * stream and one insert. It has no limits and no notices, and its prompt is the question alone.
 */
public final class Floor implements HttpFunction {
  static final String SCHEMA =
      """
      CREATE TABLE floor_counter (link text PRIMARY KEY, questions bigint NOT NULL);
      CREATE TABLE floor_answer (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, question text, answer text);
      GRANT ALL ON floor_counter, floor_answer TO asunani_student
      """;

  private final HikariDataSource pool = new HikariDataSource();
  private final Model model;

  private Floor(Env env) {
    int size = env.integer(Setting.ASUNANI_POOL_SIZE, 40, 1, 1000);
    pool.setJdbcUrl(PoolSettings.url(env));
    pool.setMaximumPoolSize(size);
    model = ModelSettings.from(env).open(size);
  }

  public static void main(String[] args) {
    Log.captureLibraries();
    FunctionHost host = FunctionHost.start(new Floor(Env.system()), Env.system());
    Log.info("listening").with("port", host.port()).write();
  }

  @Override
  public void service(HttpRequest request, HttpResponse response) throws IOException, SQLException {
    String body = new String(request.getInputStream().readAllBytes(), UTF_8);
    String question = JsonParser.parseString(body).getAsJsonObject().get("question").getAsString();
    response.setContentType("text/event-stream");
    OutputStream out = response.getOutputStream();
    try (Connection connection = pool.getConnection();
        var count =
            connection.prepareStatement(
                "INSERT INTO floor_counter AS c VALUES (?, 1) ON CONFLICT (link) DO UPDATE SET questions = c.questions + 1");
        var save =
            connection.prepareStatement(
                "INSERT INTO floor_answer (question, answer) VALUES (?, ?)")) {
      count.setString(1, request.getFirstHeader("X-Class-Link").orElseThrow());
      count.execute();
      var answer = new StringBuilder();
      model.stream(
          new Prompt("Answer.", List.of(), question),
          new SchoolId("floor"),
          text -> {
            answer.append(text);
            send(out, text);
          });
      save.setString(1, question);
      save.setString(2, answer.toString());
      save.execute();
    }
    out.write("event: done\ndata: {}\n\n".getBytes(UTF_8));
  }

  private static void send(OutputStream out, String text) {
    var data = new JsonObject();
    data.addProperty("text", text);
    try {
      out.write(("event: delta\ndata: " + data + "\n\n").getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
