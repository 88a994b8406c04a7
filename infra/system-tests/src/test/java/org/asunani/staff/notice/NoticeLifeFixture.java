package org.asunani.staff.notice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.sweep.Sweep;
import org.asunani.testbed.Login;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.CommandRun;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDeployment;
import org.asunani.testing.TestFeed;
import org.asunani.testing.TestSmtp;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Both functions, a publisher, a mail server and the school "north", on Tuesday 19 January 2027.
 * Whatever it says that students see, it has read from both the console and the student function.
 */
abstract class NoticeLifeFixture {
  static final String PHONE = "090-1234-5678";
  static final String OLDER = "(older) ";

  final TestDeployment deployment = new TestDeployment();
  private final TestSmtp mail = new TestSmtp(null);
  final TestFeed feed = new TestFeed();
  private final Env env =
      deployment
          .db
          .env(Login.STAFF)
          .with(Setting.ASUNANI_SOURCE_HOSTS, feed.host())
          .with(Setting.ASUNANI_SMTP_URL, "smtp://127.0.0.1:" + mail.port())
          .with(Setting.ASUNANI_MAIL_FROM, "asunani@example.org")
          .with(Setting.ASUNANI_CONSOLE_URL, "https://console.example.org");
  final TestConsole console = new TestConsole(env, deployment.clock);
  final ConsoleUser admin = console.as(TestConsole.FIRST_ADMIN);
  final School north = addSchool("north");

  @TempDir Path folder;

  @AfterEach
  final void stop() throws IOException {
    console.close();
    deployment.close();
    mail.close();
    feed.close();
  }

  final School addSchool(String id) {
    console.addSchool(id, "1-A", "1-B", "2-A");
    return new School(id);
  }

  final void travelTo(String day) {
    deployment.clock.set(day + "T07:00:00+09:00");
  }

  final void sweep() {
    deployment.clock.advance(Duration.ofMinutes(5));
    assertThat(Sweep.run(console.database(), env).failures()).as("failed steps").isZero();
  }

  /** Those since the last call, once the sweep has had time to send them. */
  final List<String> mails() {
    sweep();
    sweep();
    return mail.takeMails();
  }

  final CommandRun command(String... args) {
    return CommandRun.of(env, deployment.clock, args);
  }

  @CanIgnoreReturnValue
  final String run(String... args) {
    return command(args).succeeded();
  }

  /** Returns its path. */
  final String file(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Exports a school, and runs the commands that the export gives for making it anew. */
  final School copyOf(School school, String id) {
    Path out = folder.resolve(id);
    CommandRun export = command("school", "export", school.id, out.toString(), "--as", id);
    export.succeeded();
    for (String line : export.err().lines().filter(it -> it.startsWith("  asunani ")).toList()) {
      String[] args = line.replace("  asunani ", "").split(" ", -1);
      args[args.length - 1] = out.resolve(args[args.length - 1]).toString();
      run(args);
    }
    return new School(id);
  }

  /** A school, with its teacher at the console and a student in each class. */
  final class School {
    final String id;
    private final ConsoleUser teacher;
    private final Map<String, StudentClient> students = new HashMap<>();

    private School(String id) {
      this.id = id;
      teacher = console.hire(id + "@example.org", Role.TEACHER, new SchoolId(id));
    }

    Tab colleagueOpens(String page) {
      return Tab.open(console.hire(Role.TEACHER, new SchoolId(id)), "/schools/" + id + "/" + page);
    }

    Tab open(String page) {
      return Tab.open(teacher, "/schools/" + id + "/" + page);
    }

    /** The live notice with just this title. */
    Tab notice(String title) {
      return open("notices").in("article:has(h2:matches(^\\Q" + title + "\\E$))", title);
    }

    void write(String title, String... fields) {
      open("notices/new").fill("title", title).fill(fields).press("Publish");
    }

    void edit(String title, String... fields) {
      notice(title).follow("Edit").fill(fields).press("Save");
    }

    void correct(String title, String... fields) {
      notice(title).follow("Correct").fill(fields).press("Publish");
    }

    void withdraw(String title) {
      notice(title).press("Withdraw");
    }

    Tab preview(String name, String text) {
      return preview(name, text.getBytes(UTF_8));
    }

    Tab preview(String name, byte[] file) {
      return open("import").attach(name, file).press("Preview");
    }

    /** Its source is then called after the file. */
    void importFile(String name, String text) {
      preview(name, text).press("Import them");
    }

    Tab source(String name) {
      return open("import").in("article.source", name);
    }

    Tab previewNextVersion(String name, String text) {
      return source(name)
          .follow("Import the next version")
          .attach(name, text.getBytes(UTF_8))
          .press("Preview");
    }

    @CanIgnoreReturnValue
    Tab importNextVersion(String name, String text) {
      return previewNextVersion(name, text).press("Replace");
    }

    void subscribe() {
      open("import")
          .in("#address", "")
          .fill("name", "Calendar", "url", feed.url())
          .press("Subscribe");
    }

    Tab toSettle() {
      return open("notices/settle");
    }

    /** Whether a banner leads to what is to be settled. */
    boolean isAsked() {
      return !open("notices").all(".banner.standing a[href$=/notices/settle]").isEmpty();
    }

    StudentClient link(String... options) {
      String[] args =
          Stream.concat(Stream.of("link", "create", id), Stream.of(options)).toArray(String[]::new);
      return StudentClient.of(deployment.student().port(), run(args));
    }

    private StudentClient student(String className) {
      return students.computeIfAbsent(className, name -> link(name));
    }

    /** The coming and undated notices of a class, each like "01-20 Title: text". */
    List<String> shownTo(String className) {
      return shownTo(student(className), className);
    }

    /** {@code reader} is what the console calls that link's class. */
    List<String> shownTo(StudentClient student, String reader) {
      List<JsonObject> given = list(student, "/api/notices", "notices");
      List<Element> listed =
          open("notices").all("article.item").stream()
              .filter(card -> card.select(".reader").eachText().contains(reader))
              .filter(card -> !card.text().contains("Day has passed"))
              .toList();
      assertThat(listed.stream().map(NoticeLifeFixture::words))
          .as("what the console says that %s sees", reader)
          .containsExactlyInAnyOrderElementsOf(
              given.stream().map(NoticeLifeFixture::words).toList());
      return given.stream()
          .map(it -> (it.get("date").isJsonNull() ? "" : day(it, "date") + " ") + words(it))
          .toList();
    }

    /** The closures of the coming week, each like "01-20 to 01-21". */
    List<String> daysOff(String className) {
      List<JsonObject> given = list(student(className), "/api/class", "closures");
      List<String> listed =
          open("closures").all("#closures article").stream()
              .filter(
                  card ->
                      List.of("All schools", "Whole school", className)
                          .contains(card.select(".tag").text()))
              .map(card -> card.select("h3").text())
              .toList();
      assertThat(listed)
          .as("the closures that the console lists for %s", className)
          .containsExactlyElementsOf(
              given.stream().map(it -> it.get("reason").getAsString()).toList());
      return given.stream().map(it -> day(it, "date") + " to " + day(it, "lastDate")).toList();
    }

    List<JsonObject> read(String className, String path, String member) {
      return list(student(className), path, member);
    }
  }

  private static String words(Element card) {
    return words(
        card.select(".tag").eachText().contains("Written before the change"),
        card.select("h2").text(),
        card.expectFirst(".lines").wholeText());
  }

  private static String words(JsonObject notice) {
    return words(
        notice.has("writtenBeforeChange"),
        notice.get("title").getAsString(),
        notice.get("body").getAsString());
  }

  private static String words(boolean older, String title, String body) {
    return (older ? OLDER : "") + title + (body.isEmpty() ? "" : ": " + body);
  }

  private static String day(JsonObject object, String member) {
    return object.get(member).getAsString().substring("2027-".length());
  }

  static List<JsonObject> list(StudentClient student, String path, String member) {
    try (var body = student.open(path, null).getInputStream()) {
      return JsonParser.parseString(new String(body.readAllBytes(), UTF_8))
          .getAsJsonObject()
          .getAsJsonArray(member)
          .asList()
          .stream()
          .map(JsonElement::getAsJsonObject)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
