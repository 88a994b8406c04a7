package org.asunani.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.functions.HttpFunction;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.asunani.config.Env;
import org.junit.jupiter.api.Test;

class CompressionTest {
  private static final Env ENV = new Env(Map.of("ASUNANI_HOST", "127.0.0.1", "PORT", "0"));
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String TAG = "W/\"5eed\"";
  private static final byte[] TEXT = "あしたは体操服。".repeat(2000).getBytes(UTF_8);

  private static final HttpFunction TAGGED =
      (request, response) -> {
        response.appendHeader("ETag", TAG);
        if (request.getFirstHeader("If-None-Match").filter(TAG::equals).isPresent()) {
          response.setStatusCode(304);
        } else {
          response.setContentType("application/json; charset=utf-8");
          response.getOutputStream().write(TEXT);
        }
      };

  @Test
  void aReplyIsCompressedAndItsTagComesBackAsTheFunctionGaveIt() throws Exception {
    try (var host = start(TAGGED)) {
      var first = send(acceptingGzip(host));
      assertThat(first.headers().allValues("Content-Encoding")).containsExactly("gzip");
      assertThat(first.headers().allValues("Vary")).containsExactly("Accept-Encoding");
      assertThat(new GZIPInputStream(first.body())).hasBinaryContent(TEXT);

      String tag = first.headers().firstValue("ETag").orElseThrow();
      var again = send(acceptingGzip(host).header("If-None-Match", tag));
      assertThat(again.statusCode()).isEqualTo(304);
      assertThat(again.headers().allValues("ETag")).containsExactly(tag);
      assertThat(again.body()).isEmpty();

      assertThat(send(to(host)).body()).hasBinaryContent(TEXT);
    }
  }

  @Test
  void anEventStreamIsNeitherCompressedNorHeldBack() throws Exception {
    byte[] frame = "event: delta\ndata: {}\n\n".getBytes(UTF_8);
    var seen = new CountDownLatch(1);
    HttpFunction streaming =
        (request, response) -> {
          response.setContentType("text/event-stream; charset=utf-8");
          response.getOutputStream().write(frame);
          response.getOutputStream().flush();
          seen.await();
        };
    try (var host = start(streaming)) {
      var response = send(acceptingGzip(host));
      assertThat(response.headers().allValues("Content-Encoding")).isEmpty();
      assertThat(response.body().readNBytes(frame.length)).isEqualTo(frame);
      seen.countDown();
    }
  }

  @Test
  void aCompressedRequestIsNotUnpacked() throws Exception {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(TEXT);
    }
    HttpFunction echo =
        (request, response) -> request.getInputStream().transferTo(response.getOutputStream());
    try (var host = start(echo)) {
      var body = HttpRequest.BodyPublishers.ofByteArray(packed.toByteArray());

      assertThat(send(to(host).header("Content-Encoding", "gzip").POST(body)).body())
          .hasBinaryContent(packed.toByteArray());
    }
  }

  @Test
  void theConsolesHostCompressesNothing() throws Exception {
    try (var host = FunctionHost.start(TAGGED, ENV)) {
      assertThat(send(acceptingGzip(host)).body()).hasBinaryContent(TEXT);
    }
  }

  private static HttpRequest.Builder to(FunctionHost host) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + host.port() + "/"));
  }

  private static HttpRequest.Builder acceptingGzip(FunctionHost host) {
    return to(host).header("Accept-Encoding", "gzip, deflate, br, zstd");
  }

  private static HttpResponse<InputStream> send(HttpRequest.Builder request) throws Exception {
    return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
  }

  private static FunctionHost start(HttpFunction function) {
    // The invoker answers this path itself.
    return FunctionHost.startCompressing(() -> function, ENV, new Rehearsal("/robots.txt", ""));
  }
}
