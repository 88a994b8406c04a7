package org.asunani.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Date;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.asunani.staff.console.IapSignIn;

/** Stands in for Identity-Aware Proxy: it serves its public key on loopback, and signs headers. */
public final class TestIap implements AutoCloseable {
  public static final String AUDIENCE = "/projects/1/locations/test/services/staff";

  private final ECKey key = newKey();
  private final Map<String, String> signed = new ConcurrentHashMap<>();
  private final Clock clock;
  private final HttpServer server;

  public TestIap(Clock clock) {
    this.clock = clock;
    byte[] keys = new JWKSet(key.toPublicJWK()).toString().getBytes(UTF_8);
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, keys.length);
          exchange.getResponseBody().write(keys);
          exchange.close();
        });
    server.start();
  }

  public URI keys() {
    return URI.create("http://localhost:" + server.getAddress().getPort() + "/");
  }

  public JWTClaimsSet.Builder claims(String email) {
    return new JWTClaimsSet.Builder()
        .issuer(IapSignIn.ISSUER)
        .audience(AUDIENCE)
        .claim("email", email)
        .issueTime(Date.from(clock.instant()))
        .expirationTime(Date.from(clock.instant().plus(Duration.ofMinutes(10))));
  }

  public String header(String email) {
    // Signing is slow, and the test clock mostly stands still.
    return signed.computeIfAbsent(email + clock.instant(), unused -> sign(claims(email)));
  }

  public String sign(JWTClaimsSet.Builder claims) {
    return sign(claims, key);
  }

  public static String sign(JWTClaimsSet.Builder claims, ECKey key) {
    var header = new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(key.getKeyID()).build();
    var token = new SignedJWT(header, claims.build());
    try {
      token.sign(new ECDSASigner(key));
    } catch (JOSEException e) {
      throw new IllegalStateException(e);
    }
    return token.serialize();
  }

  /** Every key has the same id, so that a forged header names the real key. */
  public static ECKey newKey() {
    try {
      return new ECKeyGenerator(Curve.P_256).keyID("test").generate();
    } catch (JOSEException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
