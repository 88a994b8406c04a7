package org.asunani.staff.school.member;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.SchoolForms;
import org.asunani.staff.console.Visit;
import org.asunani.staff.school.member.Members.Member;
import org.asunani.staff.school.setup.SchoolPages;
import org.jspecify.annotations.Nullable;

/** Admin: who has which role. A school's own staff are on that school's page. */
public final class MemberPages {
  public static final String BOARD = "/admin/staff";
  private static final String SCHOOL = SchoolPages.ONE + "/staff";

  private MemberPages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(BOARD, Role.ADMIN, MemberPages::list).inMenu("admin.staff"),
        Route.post(BOARD, Role.ADMIN, MemberPages::add, MemberPages::list),
        Route.post(BOARD + "/remove", Role.ADMIN, MemberPages::remove, MemberPages::list),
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
    return v.page(
        "admin/staff.jte",
        v.readAcrossSchools(
            tx ->
                Map.of(
                    "members", Members.of(tx, null),
                    "found", Members.withAddress(tx, Members.parseAddress(sought).orElse("")))));
  }

  private static PageResponse add(Visit v) {
    v.write(Members.add(member(v, "email", "role")));
    return v.done(href(v.owner()), "console.saved");
  }

  /** Its fields have names of their own, so that a refusal does not fill in the form for adding. */
  private static PageResponse remove(Visit v) {
    v.write(Members.remove(member(v, "member", "held")));
    return v.done(href(v.owner()), "console.saved");
  }

  private static Member member(Visit v, String emailField, String roleField) {
    return new Member(
        v.form().text(emailField),
        Typed.choice(roleField, Message.of("member.role"), v.form().text(roleField), Role.class),
        v.owner());
  }

  /** Where a school's staff are listed or, with none named, the board's. */
  public static String href(@Nullable SchoolId school) {
    return school == null ? BOARD : SchoolForms.adminHref(school);
  }
}
