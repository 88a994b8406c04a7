package org.asunani.staff.console;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.Role;
import org.jspecify.annotations.Nullable;

/**
 * One address of the console, and who may use it.
 *
 * <p>In a path, {@code {school}} stands for one segment. The role must be held in that school, and
 * {@link Visit#school} gives it. Free text, such as a class's name, may hold a slash, so it travels
 * in the query or the form.
 *
 * @param onRefusal shows the form again, with what was typed and what is wrong
 * @param onRepeat answers a form that has made its write already; see {@link Submission}
 * @param menuItem how the menu lists the page
 */
public record Route(
    Kind kind,
    String path,
    Set<Role> roles,
    Handler handler,
    @Nullable Handler onRefusal,
    Handler onRepeat,
    Menu.@Nullable Item menuItem) {
  static final String SCHOOL = "{school}";

  public enum Kind {
    PAGE,
    FORM,
    /** A multipart form, which may be large. Only a few are taken at once. */
    UPLOAD,
    /** A form that may have photos. With them it is an upload, and without them it never waits. */
    FORM_WITH_FILES
  }

  /** The menu's headings, in their order. */
  public enum Heading {
    NONE,
    CALENDAR,
    BUDGET,
    SET_UP,
    RECORDS,
    BOARD
  }

  /** A request's entry point. It may throw a {@link Refusal}. */
  public interface Handler {
    PageResponse handle(Visit visit) throws IOException;
  }

  public static Route get(String path, Role role, Handler page) {
    return of(Kind.PAGE, path, role, page, null);
  }

  public static Route post(String path, Role role, Handler action, Handler onRefusal) {
    return of(Kind.FORM, path, role, action, onRefusal);
  }

  public static Route upload(String path, Role role, Handler action, Handler onRefusal) {
    return of(Kind.UPLOAD, path, role, action, onRefusal);
  }

  public static Route postWithFiles(String path, Role role, Handler action, Handler onRefusal) {
    return of(Kind.FORM_WITH_FILES, path, role, action, onRefusal);
  }

  /** A page that itself narrows what it shows to the visitor's roles. */
  public static Route forAllStaff(String path, Handler page) {
    return new Route(Kind.PAGE, path, Set.of(Role.values()), page, null, Visit::doneBefore, null);
  }

  private static Route of(
      Kind kind, String path, Role role, Handler handler, @Nullable Handler onRefusal) {
    if (role.isPerSchool() && !path.contains(SCHOOL)) {
      throw new IllegalArgumentException(path + " is for one school's staff, so needs " + SCHOOL);
    }
    return new Route(kind, path, Set.of(role), handler, onRefusal, Visit::doneBefore, null);
  }

  /** Opens it to a second role of the board's. */
  public Route alsoFor(Role role) {
    Set<Role> both = Sets.union(roles, Set.of(role)).immutableCopy();
    return new Route(kind, path, both, handler, onRefusal, onRepeat, menuItem);
  }

  /** On the menu's line, which has room only for daily work and for what may need attention. */
  public Route inMenu(String messageKey) {
    return inMenu(messageKey, Heading.NONE);
  }

  public Route inMenu(String messageKey, Heading heading) {
    var item = new Menu.Item(path, Message.of(messageKey), heading);
    return new Route(kind, path, roles, handler, onRefusal, onRepeat, item);
  }

  /** For a form whose reply is not {@link Visit#done}, and so is not kept. */
  public Route whenRepeated(Handler reply) {
    return new Route(kind, path, roles, handler, onRefusal, reply, menuItem);
  }

  public String method() {
    return kind == Kind.PAGE ? "GET" : "POST";
  }

  boolean isPerSchool() {
    return path.contains(SCHOOL);
  }

  boolean allows(Actor actor, @Nullable SchoolId school) {
    return roles.stream()
        .anyMatch(role -> isPerSchool() ? actor.may(role, school) : actor.holds(role));
  }

  boolean matches(String requested) {
    return path.replace(SCHOOL, schoolIn(requested).orElse(SCHOOL)).equals(requested);
  }

  /** The segment of a request's path that stands where this one has the school. */
  Optional<String> schoolIn(String requested) {
    int start = path.indexOf(SCHOOL);
    return start < 0 || start > requested.length()
        ? Optional.empty()
        : Optional.of(requested.substring(start).split("/", 2)[0]).filter(id -> !id.isEmpty());
  }
}
