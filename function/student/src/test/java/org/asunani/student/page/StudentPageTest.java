package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.regex.Pattern;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StudentPageTest {
  @AutoClose private static final TestDeployment DEPLOYMENT = new TestDeployment();
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  @Test
  void thePageMayLoadNothingFromAnotherHostAndRunNothingInline() throws Exception {
    var response = send("GET", "/");

    assertThat(response.body()).contains("あす、なに？");
    assertThat(response.headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("default-src 'none'", "frame-ancestors 'none'", "trusted-types worker")
        .doesNotContain("unsafe", "http", "*");
  }

  @Test
  void headHasNoBodyAndPostIsRefused() throws Exception {
    var head = send("HEAD", "/page/main.js");

    assertThat(head.statusCode()).isEqualTo(200);
    assertThat(head.body()).isEmpty();
    assertThat(send("POST", "/").statusCode()).isEqualTo(405);
  }

  @Test
  void onlyThisReleasesAddressesAreCachedAndAnotherReleaseGetsNoScriptButTheFirst()
      throws Exception {
    var home = send("GET", "/");
    var folder = Pattern.compile("/page/\\p{XDigit}{16}/").matcher(home.body());
    assertThat(folder.find()).isTrue();
    String another = "/page/0123456789abcdef/";

    assertThat(caching("/")).isEqualTo("200 no-cache");
    for (String name : List.of("start.js", "dom.js", "page.css", "icon.svg", "texts/vi.json")) {
      assertThat(caching(folder.group() + name)).isEqualTo("200 max-age=31536000, immutable");
      assertThat(caching("/page/" + name)).isEqualTo("200 no-cache");
      assertThat(caching(another + name))
          .isEqualTo(name.equals("dom.js") ? "404 no-store" : "200 no-store");
    }
  }

  @Test
  void theWorkerNamesEveryFileOfThisReleaseAndIsNeverCached() throws Exception {
    String home = send("GET", "/").body();
    String worker = send("GET", "/worker.js").body();

    var files = Pattern.compile("\"(/page/\\p{XDigit}{16}/[^\"]+\\.(?:js|css|svg|json))\"");
    List<String> kept = files.matcher(worker).results().map(file -> file.group(1)).toList();
    assertThat(kept)
        .containsAll(files.matcher(home).results().map(file -> file.group(1)).toList())
        .anyMatch(path -> path.endsWith("/texts/vi.json"))
        .allSatisfy(path -> assertThat(caching(path)).startsWith("200"));
    assertThat(caching("/worker.js")).isEqualTo("200 no-cache");
  }

  @Test
  void aScriptIsSentWithoutItsCommentsAndWithAllOfItsCode() throws Exception {
    assertThat(send("GET", "/page/worker.js").statusCode()).isEqualTo(404);
    assertThat(send("GET", "/page/install.js").body())
        .doesNotContain("Putting the page", "Whether the page can")
        .contains("/** @type {any} */ (event).prompt();");
  }

  private static String caching(String path) throws Exception {
    var response = send("GET", path);
    return response.statusCode() + " " + response.headers().firstValue("Cache-Control").orElse("");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/page/",
        "/page/none.js",
        "/page/index.html",
        "/page/texts/fr.json",
        "/org/asunani/student/page/StudentPage.class"
      })
  void nothingButThePagesOwnFilesIsServed(String path) throws Exception {
    assertThat(send("GET", path).statusCode()).isEqualTo(404);
  }

  private static HttpResponse<String> send(String method, String path) throws Exception {
    return CLIENT.send(
        HttpRequest.newBuilder(URI.create(DEPLOYMENT.url() + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }
}
