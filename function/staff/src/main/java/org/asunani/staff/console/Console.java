package org.asunani.staff.console;

import com.google.cloud.functions.HttpFunction;
import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import org.asunani.db.DatabaseException;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Receipt;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.web.Asset;
import org.jspecify.annotations.Nullable;

/** Takes each request through the gates that all pages share, and on to its route. */
public final class Console implements HttpFunction {
  /** Each may hold a file, and many times its size while it is parsed. */
  private static final int UPLOADS_AT_ONCE = 2;

  private static final Duration UPLOAD_WAIT = Duration.ofSeconds(3);

  /** Longer, since a refusal would lose what was typed. */
  private static final Duration TYPED_UPLOAD_WAIT = Duration.ofSeconds(20);

  private final Site site;
  private final StaffDatabase database;
  private final SignIn signIn;
  private final Map<String, Asset> assets = new HashMap<>();
  private final Semaphore uploads = new Semaphore(UPLOADS_AT_ONCE);
  private final String policy;

  /** Assets are named by their files in staff/assets. */
  public Console(Site site, StaffDatabase database, SignIn signIn, List<String> assetNames) {
    this.site = site;
    this.database = database;
    this.signIn = signIn;
    assetNames.forEach(name -> assets.put("/assets/" + name, new Asset("staff/assets/" + name)));
    // A form's redirect counts as its action, and one form leads to the student page.
    this.policy =
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; "
            + "base-uri 'none'; frame-ancestors 'none'; form-action 'self' "
            + URI.create(site.publicUrl().base()).resolve("/");
  }

  @Override
  public void service(HttpRequest request, HttpResponse response) throws IOException {
    response.appendHeader("Content-Security-Policy", policy);
    Asset asset = assets.get(request.getPath());
    if (asset != null) {
      asset.serve(request, response);
      return;
    }
    response.appendHeader("Cache-Control", "no-store");
    (request.getPath().equals("/health") ? PageResponse.text("ok\n") : answer(request))
        .send(response);
  }

  private PageResponse answer(HttpRequest request) {
    var visit = new Visit(site, database, request);
    try {
      visit.signedIn(signIn.identify(request, visit));
      return route(request, visit);
    } catch (Refusal refusal) {
      return errorPage(visit, refusal);
    } catch (DatabaseException e) {
      return errorPage(visit, unavailable(e));
    } catch (IOException | RuntimeException e) {
      Log.error("console_failed").withStackTrace(e).write();
      return errorPage(visit, Refusal.of(Refusal.Code.BUSY, "console.failed")).withStatus(500);
    }
  }

  private PageResponse route(HttpRequest request, Visit visit) throws IOException {
    String path = request.getPath();
    Set<String> otherMethods = new TreeSet<>();
    for (Route route : site.routes()) {
      if (route.matches(path) && route.method().equals(request.getMethod())) {
        try {
          visit.routed(authorize(route, visit, route.schoolIn(path).orElse(null)));
        } catch (Refusal refusal) {
          // The first sending may itself have closed the school, or taken the sender's role.
          if (isRepeatedForm(route, request, visit)) {
            return visit.doneBefore();
          }
          throw refusal;
        }
        return route.kind() == Route.Kind.PAGE
            ? route.handler().handle(visit)
            : post(route, request, visit);
      } else if (route.matches(path)) {
        otherMethods.add(route.method());
      }
    }
    if (otherMethods.isEmpty()) {
      throw notFound();
    }
    return errorPage(visit, Refusal.of(Refusal.Code.INVALID, "console.wrong_method"))
        .withStatus(405)
        .with("Allow", String.join(", ", otherMethods));
  }

  /** Another school is not found, exactly as one that does not exist. */
  private static @Nullable School authorize(Route route, Visit visit, @Nullable String school) {
    if (route.roles().stream().noneMatch(visit.actor()::holds)) {
      throw Refusal.of(Refusal.Code.FORBIDDEN, "write.forbidden");
    }
    if (school == null) {
      return null;
    }
    SchoolId id =
        SchoolId.parse(school)
            .filter(named -> route.allows(visit.actor(), named))
            .orElseThrow(Console::notFound);
    boolean ofMoney = route.roles().equals(Set.of(Role.FINANCE));
    return visit.readAcrossSchools(
        tx -> ofMoney ? School.requireEvenClosed(tx, id) : School.require(tx, id));
  }

  private static boolean isRepeatedForm(Route route, HttpRequest request, Visit visit)
      throws IOException {
    try {
      return route.kind() == Route.Kind.FORM
          && isSameOrigin(request)
          && visit.posted(Form.read(request, route.kind(), visit::now)).isRepeat();
    } catch (Refusal unreadable) {
      return false;
    }
  }

  private PageResponse post(Route route, HttpRequest request, Visit visit) throws IOException {
    if (!isSameOrigin(request)) {
      throw Refusal.of(Refusal.Code.FORBIDDEN, "console.cross_site");
    }
    if (!Form.isUpload(request, route.kind())) {
      return submit(route, request, visit);
    }
    Duration wait = route.kind() == Route.Kind.UPLOAD ? UPLOAD_WAIT : TYPED_UPLOAD_WAIT;
    if (!Uninterruptibles.tryAcquireUninterruptibly(uploads, wait)) {
      Form.discard(request, visit::now);
      throw Refusal.of(Refusal.Code.BUSY, "console.uploads_busy");
    }
    try {
      return submit(route, request, visit);
    } finally {
      uploads.release();
    }
  }

  private static PageResponse submit(Route route, HttpRequest request, Visit visit)
      throws IOException {
    Refusal refusal;
    try {
      return once(route, visit, visit.posted(Form.read(request, route.kind(), visit::now)));
    } catch (Refusal e) {
      refusal = e;
    } catch (DatabaseException e) {
      refusal = unavailable(e);
    }
    visit.refused(refusal);
    return marked(Objects.requireNonNull(route.onRefusal()).handle(visit), refusal);
  }

  /**
   * A repeat that races the first sending may lose the receipt, or before that stumble over what
   * the first has just written. Either way it is answered as a repeat.
   */
  private static PageResponse once(Route route, Visit visit, Submission submission)
      throws IOException {
    if (!submission.isRepeat()) {
      try {
        PageResponse response = route.handler().handle(visit);
        if (!submission.isRepeat()) {
          return response;
        }
      } catch (Refusal | Receipt.Taken e) {
        if (!submission.isRepeat()) {
          throw e;
        }
      }
    }
    return route.onRepeat().handle(visit);
  }

  /**
   * Browsers say where a post comes from, in headers that no page can set. Origin stands in over
   * plain HTTP, where they send no Sec-Fetch-Site. A post with neither is refused.
   */
  private static boolean isSameOrigin(HttpRequest request) {
    Optional<String> origin =
        request.getFirstHeader("Origin").map(address -> address.replaceFirst("^https?://", ""));
    return request
        .getFirstHeader("Sec-Fetch-Site")
        .map("same-origin"::equals)
        .orElse(origin.isPresent() && origin.equals(request.getFirstHeader("Host")));
  }

  private static Refusal notFound() {
    return Refusal.of(Refusal.Code.NOT_FOUND, "console.not_found");
  }

  private static Refusal unavailable(DatabaseException e) {
    Log.error("console_database_failed").withStackTrace(e).write();
    return Refusal.of(Refusal.Code.BUSY, "console.unavailable");
  }

  private static PageResponse errorPage(Visit visit, Refusal refusal) {
    visit.refused(refusal);
    return marked(visit.page("error.jte", Map.of()), refusal);
  }

  private static PageResponse marked(PageResponse page, Refusal refusal) {
    return page.withStatus(refusal.code().httpStatus()).with("X-Refusal", refusal.code().name());
  }
}
