package org.asunani.staff.school.member;

import static org.asunani.staff.base.address.ConsolePaths.BOARD_STAFF;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.school.member.Members.Member;
import org.asunani.staff.school.setup.SchoolPages;

/** Admin: who has which role. A school's own staff are on that school's page. */
public final class MemberPages {
  private static final String SCHOOL = SchoolPages.ONE + "/staff";

  private MemberPages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(BOARD_STAFF, Role.ADMIN, MemberPages::list)
            .inMenu("member.staff", Route.Heading.SET_UP),
        Route.post(BOARD_STAFF, Role.ADMIN, MemberPages::add, MemberPages::list),
        Route.post(BOARD_STAFF + "/remove", Role.ADMIN, MemberPages::remove, MemberPages::list),
        Route.post(SCHOOL, Role.ADMIN, MemberPages::add, SchoolPages::show),
        Route.post(SCHOOL + "/remove", Role.ADMIN, MemberPages::remove, SchoolPages::show));
  }

  /** The roles that can be given on this page. */
  public static Map<String, String> roles(Visit v) {
    Map<String, String> roles = new LinkedHashMap<>();
    Stream.of(Role.FINANCE, Role.ADMIN, Role.TEACHER, Role.SAFEGUARDING)
        .filter(role -> role.isPerSchool() == (v.schoolOrNull() != null))
        .forEach(role -> roles.put(role.name(), v.t(role.label())));
    return roles;
  }

  private static PageResponse list(Visit v) {
    String sought = v.query().text("q");
    return v.readPage(
        "member/board.jte",
        tx ->
            Map.of(
                "members", Members.of(tx, null),
                "found", Members.withAddress(tx, Members.parseAddress(sought).orElse(""))));
  }

  private static PageResponse add(Visit v) {
    v.write(Members.add(member(v, "email", "role")));
    return v.done(ConsolePaths.staff(v.owner()), "console.saved");
  }

  /** Its fields have names of their own, so that a refusal does not fill in the form for adding. */
  private static PageResponse remove(Visit v) {
    v.write(Members.remove(member(v, "member", "held")));
    return v.done(ConsolePaths.staff(v.owner()), "console.saved");
  }

  private static Member member(Visit v, String emailField, String roleField) {
    return new Member(
        v.form().text(emailField),
        v.form().choice(roleField, "member.role", Role.class),
        v.owner());
  }
}
