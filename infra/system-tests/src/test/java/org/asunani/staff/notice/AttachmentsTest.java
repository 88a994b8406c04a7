package org.asunani.staff.notice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import com.google.gson.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A notice's original, from the teacher's form to the student's phone. */
class AttachmentsTest extends NoticeLifeFixture {
  private static final String FIT = "no names or faces";

  private final byte[] scan = sample("scan.pdf");
  private final byte[] photo = sample("blackboard.jpg");
  private final StudentClient student = north.link("1-A");

  AttachmentsTest() throws IOException {}

  @Test
  void onlyAClassThatSeesTheNoticeNowGetsItsOriginal() throws IOException {
    byte[] large = pdfOf(700_000);
    publish("Handout", large, "audience", "1-A", "until", "2027-01-21");
    publish("For all", photo);
    String path = paths("Handout").get(0);

    HttpURLConnection got = student.open(path, null);
    got.setRequestProperty("Accept-Encoding", "gzip");
    assertThat(got.getInputStream().readAllBytes()).isEqualTo(large);
    assertThat(got.getContentLength()).isEqualTo(large.length);
    assertThat(got.getContentType()).isEqualTo("application/pdf");
    assertThat(got.getHeaderField("X-Content-Type-Options")).isEqualTo("nosniff");
    assertThat(got.getHeaderField("Content-Security-Policy")).startsWith("sandbox;");
    assertThat(got.getHeaderField("Cache-Control")).contains("no-store");
    assertThat(status(north.link("1-B"), path)).isEqualTo(404);
    assertThat(status(addSchool("south").link("1-A"), path)).isEqualTo(404);
    assertThat(status(StudentClient.of(student.port(), ""), path)).isEqualTo(410);
    String underAnotherNotice = paths("For all").get(0).replaceFirst("&file=.*", "");
    assertThat(status(north.link("1-B"), path.replaceFirst("^[^&]*", underAnotherNotice)))
        .isEqualTo(404);

    north.withdraw("Handout");
    assertThat(status(student, path)).as("withdrawn").isEqualTo(404);
    north.open("notices?past=true").in("article", "Handout").press("Restore");
    assertThat(status(student, path)).as("restored").isEqualTo(200);
    north.edit("Handout", "holds", "keep", "from", "2027-01-20T06:00");
    assertThat(status(student, path)).as("scheduled").isEqualTo(404);
    travelTo("2027-01-20");
    assertThat(status(student, path)).as("appeared").isEqualTo(200);
    travelTo("2027-01-22");
    assertThat(status(student, path)).as("ended").isEqualTo(404);
    String forAll = paths("For all").get(0);
    deployment.db.sql("UPDATE class_link SET revoked_at = '2027-01-21'");
    assertThat(status(student, forAll)).as("revoked").isEqualTo(410);
  }

  @Test
  void aFormThatIsRefusedKeepsItsFilesAndStoresNothing() throws IOException {
    Tab form = north.open("notices/new").fill("title", "Board", "body", PHONE);
    form = form.attach("board.jpg", photo).pressInVain("Publish");
    form = form.fill("body", "").attach("scan.pdf", scan).pressInVain("Publish");
    assertThat(form.text()).contains("tick the box", "Attach board.jpg", "Attach scan.pdf");
    form = form.tick(FIT).attach("a.heic", "....ftypheic".getBytes(UTF_8)).pressInVain("Publish");
    assertThat(form.text()).contains("(HEIC)", "a.heic is not attached");
    assertThat(stored()).isZero();

    form.press("Publish");

    assertThat(paths("Board")).hasSize(2);
    assertThat(student.open(paths("Board").get(0), null).getContentType()).isEqualTo("image/jpeg");
    assertThat(student.open(paths("Board").get(1), null).getInputStream()).hasBinaryContent(scan);
    String own = north.notice("Board").all(".originals a").get(0).attr("href");
    assertThat(teacher().get(own).header("Content-Type")).isEqualTo("image/jpeg");
    assertThat(deployment.db.sql("SELECT action FROM audit_event")).contains("attachment.added");
    student.ask("What is on the Board?");
    assertThat(deployment.model.calls().get(0).toString()).contains("has a photo or PDF");
  }

  @Test
  void editingOrCorrectingAsksWhetherTheOriginalStillHolds() throws IOException {
    publish("Trip", scan);
    List<String> first = paths("Trip");
    Tab asked = north.notice("Trip").follow("Edit").fill("body", "At 9").pressInVain("Save");
    asked.fill("holds", "keep").press("Save");
    assertThat(paths("Trip")).isEqualTo(first);

    String tag = student.open("/api/notices", null).getHeaderField("ETag");
    Tab edit = north.notice("Trip").follow("Edit").fill("holds", "remove");
    edit.attach("new.jpg", photo).tick(FIT).press("Save");
    assertThat(student.open("/api/notices", null).getHeaderField("ETag")).isNotEqualTo(tag);
    assertThat(paths("Trip")).singleElement().asString().endsWith(".jpg");
    assertThat(status(student, first.get(0))).isEqualTo(404);
    assertThat(stored()).isOne();

    asked = north.notice("Trip").follow("Correct").fill("title", "At 10").pressInVain("Publish");
    asked.fill("corrected_holds", "remove").press("Publish");
    assertThat(paths("Trip")).isEmpty();
    assertThat(stored()).isZero();
  }

  @Test
  void oneOfSeveralFilesCanBeRemoved() {
    publish("Board", photo);
    Tab edit = north.notice("Board").follow("Edit").fill("holds", "keep");
    edit.attach("scan.pdf", scan).tick(FIT).press("Save");
    List<String> both = paths("Board");

    edit = north.notice("Board").follow("Edit").tick("Remove just original 1").pressInVain("Save");
    edit.fill("holds", "keep").press("Save");

    assertThat(paths("Board")).containsExactly(both.get(1));
    assertThat(stored()).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "'Tie them, and keep its files',1",
    "'Tie them, and remove its files',0",
    "They are separate,1"
  })
  void anOfferedTieAsksToo(String button, int left) {
    publish("遠足のお知らせ", scan);
    publish("【訂正】遠足のお知らせ", photo);

    north.toSettle().press(button);

    assertThat(paths("遠足のお知らせ")).hasSize(left);
    assertThat(paths("【訂正】遠足のお知らせ")).hasSize(1);
  }

  @Test
  void whenASourceChangesTheNoticeItsOriginalStaysWithTheOlderText() {
    north.importFile("plan.csv", "key,date,title\ntrip,2027-02-05,Zoo");
    north.notice("Zoo").follow("Edit").attach("map.pdf", scan).tick(FIT).press("Save");

    north.importNextVersion("plan.csv", "key,date,title\ntrip,2027-02-05,Museum");

    assertThat(paths("Museum")).isEmpty();
    assertThat(north.read("1-A", "/api/notices?key=trip", "overtaken").get(0).has("originals"))
        .isTrue();
    assertThat(north.toSettle().texts(".originals a")).containsExactly("Original 1 (PDF)");

    assertThat(north.toSettle().text()).contains("no longer get this original");
    north.source("plan.csv").press("Undo");
    assertThat(paths("Zoo")).hasSize(1);
    assertThat(stored()).isOne();
  }

  @Test
  void originalsAreExportedAndGoWithErasureRetentionAndClosing() throws IOException {
    Stream.of("Erased", "Expired", "Closed").forEach(title -> publish(title, scan));
    north.withdraw("Erased");
    north.open("notices?past=true").in("article", "Erased").press("Erase").press("Erase");
    north.withdraw("Expired");
    assertThat(stored()).isEqualTo(2);

    Path out = folder.resolve("out");
    run("school", "export", "north", out.toString());
    try (var zip = new ZipFile(out.resolve("originals.zip").toFile())) {
      var entries = Collections.list(zip.entries());
      assertThat(entries).hasSize(2);
      assertThat(zip.getInputStream(entries.get(0))).hasBinaryContent(scan);
      assertThat(zip.getInputStream(entries.get(1)))
          .asString(UTF_8)
          .contains("Closed," + entries.get(0).getName());
    }
    String link = north.open("export").all("a[href*=originals]").get(0).attr("href");
    assertThat(teacher().get(link).succeeded()).startsWith("PK").contains("originals.csv");

    travelTo("2028-01-21");
    sweep();
    assertThat(stored()).isOne();
    run("school", "close", "north", "--confirm", "north");
    assertThat(stored()).isZero();
  }

  @Test
  void theConsoleStreamsItsExportSinceCloudRunBoundsOtherReplies() throws IOException {
    publish("Handbook", pdfOf(5_000_000));

    Response zip = teacher().get("/schools/north/export/originals");

    assertThat(zip.header("Transfer-Encoding")).isEqualTo("chunked");
  }

  @Test
  void nextYearsClassOfTheSameNameDoesNotGetAClasssOriginal() throws IOException {
    publish("Ours", scan, "audience", "1-A");
    publish("Rules", scan);
    String ours = paths("Ours").get(0);
    String rules = paths("Rules").get(0);

    travelTo("2027-04-02");
    run("school", "new-year", "north");

    assertThat(status(north.link("1-A"), ours)).isEqualTo(404);
    assertThat(status(north.link("1-A"), rules)).isEqualTo(200);
  }

  @Test
  void onlyOneOfSeveralTeachersGetsTheLastOfTheSchoolsRoom() {
    publish("Much", scan);
    deployment.db.sql("UPDATE attachment SET size = (1000 << 20) - ?", scan.length);
    List<ConsoleUser> teachers = Stream.generate(this::teacher).limit(4).toList();

    List<Response> replies =
        AtOnce.results(
            4,
            n -> {
              String[] fields = {"key", "k" + n, "title", "Scan", "fit", "true"};
              return teachers.get(n).upload("/schools/north/notices/new", "a.pdf", scan, fields);
            });

    assertThat(replies).extracting(Response::status).containsExactlyInAnyOrder(303, 413, 413, 413);
    assertThat(stored()).isEqualTo(2);
  }

  @Test
  void aLinkThatDownloadsTooMuchIsRefusedAndItsPageStillWorks() throws IOException {
    publish("Scan", scan);
    String path = paths("Scan").get(0);
    deployment.db.sql("UPDATE attachment SET size = 600 << 20");
    HttpURLConnection first = student.open(path, null);
    assertThat(first.getResponseCode()).isEqualTo(200);
    deployment.db.sql("UPDATE attachment SET size = length(bytes)");
    first.disconnect();

    assertThat(status(student, path)).isEqualTo(429);
    assertThat(status(student, "/api/class")).isEqualTo(200);
    assertThat(status(north.link("1-B"), path)).isEqualTo(200);
  }

  private void publish(String title, byte[] file, String... fields) {
    Tab form = north.open("notices/new").fill("title", title).fill(fields);
    form.attach("file", file).tick(FIT).press("Publish");
  }

  private List<String> paths(String title) {
    JsonObject notice =
        list(student, "/api/notices", "notices").stream()
            .filter(it -> it.get("title").getAsString().equals(title))
            .findFirst()
            .orElseThrow();
    return Stream.ofNullable(notice.getAsJsonArray("originals"))
        .flatMap(all -> all.asList().stream())
        .map(it -> it.getAsJsonObject().get("path").getAsString())
        .toList();
  }

  private ConsoleUser teacher() {
    return console.hire(Role.TEACHER, new SchoolId("north"));
  }

  private long stored() {
    return deployment.db.number("SELECT count(*) FROM attachment");
  }

  private static int status(StudentClient student, String path) throws IOException {
    HttpURLConnection http = student.open(path, null);
    if (http.getResponseCode() == 200) {
      assertThat(http.getInputStream().readAllBytes()).isNotEmpty();
    }
    return http.getResponseCode();
  }

  /** With so many bytes that do not compress. */
  private static byte[] pdfOf(int bytes) throws IOException {
    byte[] noise = new byte[bytes];
    new Random(1).nextBytes(noise);
    var file = new ByteArrayOutputStream();
    try (var document = new PDDocument()) {
      var stream = document.getDocument().createCOSStream();
      try (var out = stream.createRawOutputStream()) {
        out.write(noise);
      }
      document.addPage(new PDPage());
      document.getPage(0).getCOSObject().setItem("Noise", stream);
      document.save(file);
    }
    return file.toByteArray();
  }

  static byte[] sample(String name) throws IOException {
    return Resources.toByteArray(Resources.getResource("documents/" + name));
  }
}
