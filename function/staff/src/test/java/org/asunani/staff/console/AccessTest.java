package org.asunani.staff.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import java.time.Duration;
import java.util.Date;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.asunani.school.SchoolId;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.Routes;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.link.Links;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestIap;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/**
 * Every route, against every role, another school's staff, and headers that must not be believed.
 */
@Order(1) // Slow, so it starts first.
class AccessTest extends ConsoleFixture {
  private static final String EVERYTHING = "everything@example.org";

  final SchoolId north = console.addSchool("north", "1-A");
  final SchoolId south = console.addSchool("south", "1-A");

  /** The table of roles, by address, so that a route which declares the wrong role is caught. */
  private static Set<Role> allowedByTheTable(Route route) {
    String path = route.path();
    if (Set.of("/", "/language", "/audit").contains(path)) {
      return EnumSet.allOf(Role.class);
    } else if (path.startsWith("/admin/")) {
      return Set.of(Role.ADMIN);
    } else if (path.startsWith("/use")) {
      return Set.of(Role.FINANCE, Role.ADMIN);
    } else if (path.startsWith("/finance")) {
      return Set.of(Role.FINANCE);
    }
    assertThat(path).startsWith("/schools/{school}/");
    return Set.of(
        path.matches("/schools/\\{school}/(help|safeguarding).*")
            ? Role.SAFEGUARDING
            : Role.TEACHER);
  }

  @Test
  void eachRoleGetsWhatTheTableAllowsAndNothingElse() {
    for (Role role : Role.values()) {
      ConsoleUser user = console.hire(role, role.isPerSchool() ? north : null);
      for (Route route : Routes.all()) {
        clock.advance(Duration.ofSeconds(5));
        Response response = request(user, route);
        var status =
            assertThat(response.status()).as("%s: %s %s", role, route.method(), route.path());
        if (!allowedByTheTable(route).contains(role)) {
          status.isEqualTo(403);
        } else if (route.kind() == Route.Kind.PAGE) {
          // A page that needs a query to name its class or notice finds none.
          status.isIn(200, 303, 404);
          assertThat(response.body()).doesNotContain("There is no such page");
        } else {
          status.isNotIn(401, 403, 405).isLessThan(500);
        }
      }
    }
  }

  @Test
  void anotherSchoolsStaffFindNothing() {
    String email = "south@example.org";
    console.hire(email, Role.TEACHER, south);
    ConsoleUser outsider = console.hire(email, Role.SAFEGUARDING, south);
    long events = auditEvents();

    for (Route route : Routes.all()) {
      Response response = request(outsider, route);
      if (route.path().contains("{school}")) {
        assertThat(response.status())
            .as(route.path())
            .isEqualTo(route.path().startsWith("/schools/") ? 404 : 403);
      }
      assertThat(response.body()).as(route.path()).doesNotContain("School north");
    }
    assertThat(auditEvents()).isEqualTo(events);
  }

  @Test
  void aRoleInOneSchoolGivesNoOtherRoleThere() {
    console.hire("both@example.org", Role.TEACHER, north);
    ConsoleUser user = console.hire("both@example.org", Role.SAFEGUARDING, south);

    Routes.all().stream()
        .filter(route -> allowedByTheTable(route).equals(Set.of(Role.SAFEGUARDING)))
        .forEach(
            route -> assertThat(request(user, route).status()).as(route.path()).isEqualTo(404));
    assertThatThrownBy(
            () ->
                console
                    .database()
                    .write(
                        new Actor("both", Set.of(new Actor.Grant(Role.TEACHER, north)), true),
                        Links.create(south, "1-A")))
        .hasMessageStartingWith("FORBIDDEN");
  }

  @Test
  void aForgedOrExpiredHeaderOpensNoRoute() throws Exception {
    ConsoleUser user = hireForEverything();
    TestIap iap = console.iap();
    var symmetric =
        new SignedJWT(
            new JWSHeader.Builder(JWSAlgorithm.HS256).keyID("test").build(),
            iap.claims(EVERYTHING).build());
    symmetric.sign(new MACSigner(new byte[32]));
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("missing", null);
    headers.put("not a token", "a.b.c");
    headers.put("another key", TestIap.sign(iap.claims(EVERYTHING), TestIap.newKey()));
    headers.put("unsigned", new PlainJWT(iap.claims(EVERYTHING).build()).serialize());
    headers.put("symmetric", symmetric.serialize());
    headers.put("another issuer", iap.sign(iap.claims(EVERYTHING).issuer("https://example.org")));
    headers.put(
        "another audience", iap.sign(iap.claims(EVERYTHING).audience(TestIap.AUDIENCE + "2")));
    headers.put("no audience", iap.sign(iap.claims(EVERYTHING).audience((String) null)));
    headers.put("no expiry", iap.sign(iap.claims(EVERYTHING).expirationTime(null)));
    headers.put("no address", iap.sign(iap.claims(null)));

    headers.put(
        "expired",
        iap.sign(
            iap.claims(EVERYTHING).expirationTime(Date.from(clock.instant().minusSeconds(31)))));
    long events = auditEvents();

    headers.forEach(
        (fault, header) -> {
          ConsoleUser forger =
              user.with(IapSignIn.HEADER, header)
                  .with("x-goog-authenticated-user-email", "accounts.google.com:" + EVERYTHING);
          for (Route route : Routes.all()) {
            assertThat(request(forger, route).status())
                .as("%s: %s", fault, route.path())
                .isEqualTo(401);
          }
        });
    assertThat(auditEvents()).isEqualTo(events);
    assertThat(user.get("/finance").status()).isEqualTo(200);
  }

  @Test
  void withoutIapsKeysNobodyIsLetIn() {
    ConsoleUser user = hireForEverything();
    console.iap().close();

    assertThat(user.get("/finance").status()).isEqualTo(503);
  }

  @Test
  void theFirstAdminComesFromASettingAndARemovedRoleEndsAtOnce() {
    ConsoleUser admin = console.as(TestConsole.FIRST_ADMIN.toUpperCase(Locale.ROOT));
    ConsoleUser officer = console.as("sato@example.org");

    admin.post("/admin/staff", "email", "Sato@example.org", "role", "FINANCE").succeeded();
    assertThat(officer.get("/").header("Location")).isEqualTo("/finance");
    admin.post("/admin/staff/remove", "member", "sato@example.org", "held", "FINANCE").succeeded();

    for (Route route : Routes.all()) {
      assertThat(request(officer, route).body())
          .as(route.path())
          .contains("sato@example.org has no role");
    }
  }

  @Test
  void noFormTakesAPostFromAnotherSite() {
    ConsoleUser user = hireForEverything();
    ConsoleUser plainHttp = user.with("Sec-Fetch-Site", null);
    long events = auditEvents();

    for (ConsoleUser sender :
        List.of(
            user.with("Sec-Fetch-Site", "cross-site").with("Origin", console.url()),
            user.with("Sec-Fetch-Site", "same-site"),
            plainHttp.with("Origin", "http://127.0.0.1:1"),
            plainHttp.with("Origin", "null"),
            plainHttp)) {
      Routes.all().stream()
          .filter(route -> route.kind() != Route.Kind.PAGE)
          .forEach(
              route -> assertThat(request(sender, route).status()).as(route.path()).isEqualTo(403));
    }
    assertThat(auditEvents()).isEqualTo(events);
    assertThat(
            plainHttp.with("Origin", console.url()).post("/admin/pause", "paused", "true").status())
        .isEqualTo(303);
  }

  @Test
  void everyPageHasAStrictPolicyIsNotCachedAndOpensInJapanese() {
    ConsoleUser user = hireForEverything().with("Accept-Language", "ja-JP,en;q=0.5");
    long events = auditEvents();

    for (Route route : Routes.all()) {
      if (route.kind() == Route.Kind.PAGE) {
        Response page = request(user, route);
        assertThat(page.status()).as(route.path()).isLessThan(500);
        assertThat(page.header("Content-Security-Policy"))
            .contains("default-src 'none'", "frame-ancestors 'none'")
            .doesNotContain("unsafe");
        assertThat(page.header("Cache-Control")).isEqualTo("no-store");
        assertThat(page.body()).doesNotContain("<html lang=\"en\"");
      }
    }
    assertThat(auditEvents()).as("a GET writes nothing").isEqualTo(events);
  }

  private ConsoleUser hireForEverything() {
    for (Role role : Role.values()) {
      console.hire(EVERYTHING, role, role.isPerSchool() ? north : null);
    }
    return console.as(EVERYTHING);
  }

  private static Response request(ConsoleUser user, Route route) {
    String path = route.path().replace("{school}", "north");
    return route.kind() == Route.Kind.PAGE ? user.get(path) : user.post(path);
  }
}
