package org.asunani.image;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.image.Rendered.CHECKOUT;

import com.google.api.client.http.HttpRequestInitializer;
import com.google.auth.http.HttpCredentialsAdapter;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.cloud.sql.CredentialFactory;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.asunani.bench.Program;
import org.asunani.testbed.Stack;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * {@link ImageStartTest} replaces the database's URL, so it never loads the Cloud SQL connector.
 * Here each image keeps Terraform's URL, and gets as far as a stand-in for the Admin API.
 */
class ImageConnectorTest {
  private static final String REFUSAL = "The account may not connect.";

  @AutoClose final Stack parts = new Stack();
  @TempDir Path folder;
  final List<String> requests = new CopyOnWriteArrayList<>();

  @ParameterizedTest
  @EnumSource(names = {"MIGRATE", "STAFF", "STUDENT"})
  void anImageAsksCloudSqlForItsInstanceAndLogsWhyItWasRefused(Program program) throws Exception {
    Path jdk = ImageJdk.assume();
    HttpServer admin =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    admin.createContext("/", this::refuse);
    admin.start();
    parts.push(() -> admin.stop(0));

    Map<String, String> environment = new HashMap<>(Rendered.GEMINI.environment(program));
    String root = "&cloudSqlAdminRootUrl=http://127.0.0.1:" + admin.getAddress().getPort() + "/";
    environment.merge("ASUNANI_DB_URL", root, String::concat);
    environment.replace("ASUNANI_MODEL_PROVIDER", "none");
    String credentials =
        "-D" + CredentialFactory.CREDENTIAL_FACTORY_PROPERTY + "=" + FixedToken.class.getName();
    List<String> command = program.command(CHECKOUT, jdk, credentials);
    int classpath = command.indexOf("-cp") + 1;
    command.set(classpath, command.get(classpath) + File.pathSeparator + "target/test-classes");

    Path log = folder.resolve("log");
    Process process = ImageJdk.start(command, environment, log);
    parts.push(() -> process.destroyForcibly().waitFor());
    assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();

    assertThat(Files.readAllLines(log))
        .allMatch(line -> line.startsWith("{\"severity\":"))
        .anySatisfy(line -> assertThat(line).contains("\"ERROR\"", REFUSAL));
    assertThat(process.exitValue()).isOne();
    assertThat(requests).anyMatch(path -> path.contains("/projects/my-board/instances/asunani/"));
  }

  private void refuse(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.add(exchange.getRequestURI().getPath());
      byte[] error =
          "{\"error\":{\"code\":403,\"message\":\"%s\"}}".formatted(REFUSAL).getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(403, error.length);
      exchange.getResponseBody().write(error);
    }
  }

  /** Keeps the connector from looking for real credentials. */
  public static final class FixedToken implements CredentialFactory {
    @Override
    public HttpRequestInitializer create() {
      return new HttpCredentialsAdapter(
          new GoogleCredentials(new AccessToken("not-a-real-token", null)) {
            @Override
            public AccessToken refreshAccessToken() {
              return getAccessToken();
            }
          });
    }
  }
}
