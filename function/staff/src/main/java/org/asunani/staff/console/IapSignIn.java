package org.asunani.staff.console;

import com.google.cloud.functions.HttpRequest;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import java.net.MalformedURLException;
import java.net.URI;
import java.text.ParseException;
import java.time.Clock;
import java.util.Date;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.log.Log;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.school.member.Members;

/** Verifies the header that Identity-Aware Proxy signs, and looks its address up among staff. */
public final class IapSignIn implements SignIn {
  public static final String HEADER = "x-goog-iap-jwt-assertion";
  public static final String ISSUER = "https://cloud.google.com/iap";
  public static final URI GOOGLE_KEYS =
      URI.create("https://www.gstatic.com/iap/verify/public_key-jwk");
  private static final int KEYS_TIMEOUT_MS = 5000;
  private static final int KEYS_MAX_BYTES = 64 << 10;
  private static final int CLOCK_SKEW_SECONDS = 30;

  private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();

  /**
   * The keys are fetched when they are first needed, and again after five minutes or a rotation.
   */
  public IapSignIn(Env env, URI keys, Clock clock) {
    String audience =
        env.required(
            Setting.ASUNANI_IAP_AUDIENCE,
            "IAP's audience: /projects/NUMBER/locations/REGION/services/NAME");
    var retriever = new DefaultResourceRetriever(KEYS_TIMEOUT_MS, KEYS_TIMEOUT_MS, KEYS_MAX_BYTES);
    try {
      // Refreshing ahead takes a thread, and Cloud Run gives none any CPU between requests.
      var source =
          JWKSourceBuilder.create(keys.toURL(), retriever).refreshAheadCache(false).build();
      processor.setJWSKeySelector(new JWSVerificationKeySelector<>(JWSAlgorithm.ES256, source));
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
    var claims =
        new DefaultJWTClaimsVerifier<>(
            audience,
            new JWTClaimsSet.Builder().issuer(ISSUER).build(),
            new HashSet<>(Set.of("exp", "email"))) {
          @Override
          protected Date currentTime() {
            return Date.from(clock.instant());
          }
        };
    claims.setMaxClockSkew(CLOCK_SKEW_SECONDS);
    processor.setJWTClaimsSetVerifier(claims);
  }

  @Override
  public Actor identify(HttpRequest request, Visit visit) {
    String email =
        request
            .getFirstHeader(HEADER)
            .flatMap(this::verifiedAddress)
            .orElseThrow(() -> Refusal.of(Refusal.Code.NOT_SIGNED_IN, "console.not_signed_in"));
    Set<Actor.Grant> grants = new HashSet<>();
    visit
        .readAcrossSchools(tx -> Members.withAddress(tx, email))
        .forEach(member -> grants.add(new Actor.Grant(member.role(), member.school())));
    if (visit.site().firstAdmin().equals(Optional.of(email))) {
      grants.add(new Actor.Grant(Role.ADMIN, null));
    }
    if (grants.isEmpty()) {
      throw Refusal.of(Refusal.Code.FORBIDDEN, "console.not_staff", email);
    }
    return new Actor(email, grants, true);
  }

  private Optional<String> verifiedAddress(String token) {
    try {
      return Members.parseAddress(processor.process(token, null).getStringClaim("email"));
    } catch (RateLimitReachedException e) {
      // The keys were fetched a moment ago, and the one that this token names is not among them.
      return Optional.empty();
    } catch (KeySourceException e) {
      Log.error("iap_keys_unavailable").with("cause", e.getMessage()).write();
      throw Refusal.of(Refusal.Code.BUSY, "console.unavailable");
    } catch (BadJOSEException | JOSEException e) {
      // The cause tells an operator of a wrong audience. It never quotes the token.
      Log.warning("sign_in_refused").with("cause", e.getMessage()).write();
      return Optional.empty();
    } catch (ParseException e) {
      return Optional.empty();
    }
  }
}
