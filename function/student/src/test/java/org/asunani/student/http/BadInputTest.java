package org.asunani.student.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Locale;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.Http;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
  @AutoClose static final TestDeployment APP = new TestDeployment();
  static final TestDeployment.School SCHOOL = APP.newSchool();
  static final StudentClient STUDENT = SCHOOL.student("1-A");

  @AfterEach
  void nothingChanged() {
    assertThat(SCHOOL.counters()).isEqualTo("0|0|0");
  }

  static List<Arguments> malformedBodies() {
    return List.of(
        arguments("{\"question\":", "not valid JSON"),
        arguments("{question: 'a'}", "not valid JSON"),
        arguments("{\"question\":\"a\"} {}", "not valid JSON"),
        arguments("[".repeat(8000) + "]".repeat(8000), "not valid JSON"),
        arguments("", "JSON object"),
        arguments("[]", "JSON object"),
        arguments("{}", "\"question\" is missing"),
        arguments("{\"question\":5}", "\"question\" must be a string"),
        arguments("{\"question\":\"a\",\"locale\":[]}", "\"locale\" must be a string"),
        arguments("{\"question\":\"a\",\"conversation\":\"" + "c".repeat(65) + "\"}", "64"),
        arguments("{\"question\":\"" + "a".repeat(16 * 1024) + "\"}", "16 KiB"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("malformedBodies")
  void aMalformedBodyGetsOneFrameThatNamesTheCause(String body, String cause) {
    var result = STUDENT.send(body);
    assertThat(result.frames()).hasSize(1);
    assertThat(result.outcome()).isEqualTo("invalid_request");
    assertThat(result.last().data().get("status").getAsInt()).isEqualTo(400);
    assertThat(result.last().data().get("message").getAsString()).contains(cause);
  }

  @Test
  void aWrongMethodTypeOrEncodingIsStillAStreamThatSetsTheCookie() {
    var get = Http.get(STUDENT, "/api/chat");
    assertThat(get.statusCode()).isEqualTo(200);
    assertThat(get.headers().firstValue("Content-Type").orElseThrow())
        .startsWith("text/event-stream");
    assertThat(get.headers().firstValue("Set-Cookie").orElseThrow())
        .startsWith("asunani_device=")
        .contains("HttpOnly");
    assertThat(get.body()).startsWith("event: error\n").contains("must be POST");

    var post = Http.request(STUDENT, "/api/chat").POST(BodyPublishers.ofByteArray(new byte[] {-1}));
    assertThat(Http.send(post).body()).contains("application/json");
    assertThat(Http.send(post.header("Content-Type", "application/json")).body()).contains("UTF-8");
  }

  @Test
  void aBodyOfUnstatedLengthIsBoundedToo() {
    var chunked =
        Http.request(STUDENT, "/api/chat")
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[20_000])));
    assertThat(Http.send(chunked).body()).contains("16 KiB");
  }

  @Test
  void aHugeMultipartPostIsRefusedBeforeItsBodyIsRead() throws IOException {
    String response =
        raw(
            "POST /api/chat",
            "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 4000000000");
    assertThat(response).contains("invalid_request");
  }

  private static String raw(String requestLine, String headers) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), STUDENT.port())) {
      socket.setSoTimeout(30_000);
      String request = requestLine + " HTTP/1.1\r\nHost: test\r\nConnection: close\r\n" + headers;
      socket.getOutputStream().write((request + "\r\n\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void lengthIsCountedInCodePointsAfterTrimming() {
    var elsewhere = APP.newSchool().student("1-A");
    assertThat(elsewhere.ask("　" + "😀".repeat(500) + "\n").outcome()).isEqualTo("done");
    assertThat(STUDENT.ask("あ".repeat(501)).outcome()).isEqualTo("too_long");
    assertThat(Http.get(STUDENT, "/api/notices?q=" + "a".repeat(501)).statusCode()).isEqualTo(400);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "hello", "%", "0000-0000-0000-0000", "' OR 1=1 --"})
  void aMissingMalformedOrUnknownCodeIsGone(String code) {
    var stranger = StudentClient.of(STUDENT.port(), code);
    assertThat(stranger.ask("明日は？").outcome()).isEqualTo("link_gone");
    var list = Http.get(stranger, "/api/notices");
    assertThat(list.statusCode()).isEqualTo(410);
    assertThat(Http.json(list).get("reason").getAsString()).isEqualTo("link_gone");
  }

  @Test
  void aCodesCaseWidthAndHyphensDoNotMatter() throws IOException {
    String code = STUDENT.code();
    var wide = new StringBuilder();
    code.chars().forEach(c -> wide.append((char) (c + 0xFEE0)));
    for (String typed :
        List.of(code.toLowerCase(Locale.ROOT), code.replace("-", ""), wide.toString())) {
      assertThat(raw("GET /api/notices", "X-Class-Link: " + typed)).startsWith("HTTP/1.1 200");
    }
  }

  @Test
  void otherRoutesFailWithARealStatus() throws IOException {
    assertThat(Http.get(STUDENT, "/nowhere").statusCode()).isEqualTo(404);
    var wrongMethod = Http.post(STUDENT, "/api/notices", "{}");
    assertThat(wrongMethod.statusCode()).isEqualTo(405);
    assertThat(wrongMethod.headers().firstValue("Allow")).contains("GET");
    assertThat(Http.post(STUDENT, "/api/feedback", "{\"messageId\":\"x\"}").body())
        .contains("messageId");
    assertThat(raw("GET /api/notices?q=%E3%zz", "X-Class-Link: " + STUDENT.code()))
        .startsWith("HTTP/1.1 400")
        .contains("percent-encoded");
    assertThat(Http.search(STUDENT, "\0'%")).isEmpty();
  }

  @Test
  void aRefusalSpeaksTheLocale() {
    String english =
        STUDENT
            .send("{\"question\":\"\",\"locale\":\"en-GB\"}")
            .last()
            .data()
            .get("message")
            .getAsString();
    String japanese =
        STUDENT.send("{\"question\":\"\"}").last().data().get("message").getAsString();
    assertThat(english).matches("\\p{ASCII}+");
    assertThat(japanese).containsPattern("\\p{IsHiragana}");
  }
}
