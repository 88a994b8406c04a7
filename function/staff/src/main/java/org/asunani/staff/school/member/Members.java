package org.asunani.staff.school.member;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.jspecify.annotations.Nullable;

/** Who works here, and in which roles. */
public final class Members {
  private static final Pattern ADDRESS =
      Pattern.compile("[a-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[a-z0-9][a-z0-9.-]{0,188}");

  private Members() {}

  /** One role of one person. */
  public record Member(String email, Role role, @Nullable SchoolId school) {
    public Member {
      email = parseAddress(email).orElseThrow(() -> Refusal.invalid("email", "member.bad_email"));
      requireScope(role, school);
    }

    /** Refuses a school's role without a school, and the board's with one. */
    public static void requireScope(Role role, @Nullable SchoolId school) {
      if (role.isPerSchool() != (school != null)) {
        throw Refusal.invalid(
            "school",
            role.isPerSchool() ? "member.needs_school" : "member.takes_no_school",
            role.label());
      }
    }

    @Override
    public String toString() {
      return email + " (" + role.name().toLowerCase(Locale.ROOT) + ")";
    }
  }

  /** Checks for ASCII first, since folding case could turn another's address into a member's. */
  public static Optional<String> parseAddress(String typed) {
    return Optional.of(typed.strip())
        .filter(CharMatcher.ascii()::matchesAllOf)
        .map(address -> address.toLowerCase(Locale.ROOT))
        .filter(ADDRESS.asMatchPredicate());
  }

  /** The address that is an admin whatever the table says, so that somebody can always get in. */
  public static Optional<String> firstAdmin(Env env) {
    Setting setting = Setting.ASUNANI_FIRST_ADMIN;
    return env.optional(setting)
        .map(
            typed ->
                parseAddress(typed).orElseThrow(() -> env.invalid(setting, "an e-mail address")));
  }

  public static List<Member> all(Tx tx) {
    return where(tx, "true");
  }

  /** Those of one school or, with none named, those of the board. */
  public static List<Member> of(Tx tx, @Nullable SchoolId school) {
    return school == null ? where(tx, "school_id IS NULL") : where(tx, "school_id = ?", school);
  }

  public static Set<SchoolId> schoolsWith(Tx tx, Role role) {
    return Set.copyOf(
        tx.list(
            "SELECT DISTINCT school_id FROM staff_member WHERE role = ?",
            row -> row.school("school_id"),
            role));
  }

  public static List<Member> withAddress(Tx tx, String email) {
    return tx.list(
        "SELECT *, school_id AS school FROM staff_member WHERE email = ? ORDER BY role, school_id",
        Row.into(Member.class),
        email);
  }

  public static Write<Member> add(Member member) {
    return write(
        member,
        "member.added",
        "INSERT INTO staff_member VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        Refusal.of(Refusal.Code.DUPLICATE, "member.exists", member.email()).about("email"));
  }

  /** It holds from that person's next request. */
  public static Write<Member> remove(Member member) {
    return write(
        member,
        "member.removed",
        "DELETE FROM staff_member WHERE email = ? AND role = ? AND school_id IS NOT DISTINCT FROM ?",
        Refusal.of(Refusal.Code.CONFLICT, "member.unknown", member.email()));
  }

  private static Write<Member> write(Member member, String action, String sql, Refusal unchanged) {
    return new Write<>(
        Role.ADMIN,
        member.school(),
        action,
        false,
        change -> {
          if (change.tx().update(sql, member.email(), member.role(), member.school()) == 0) {
            throw unchanged;
          }
          change.audit(member.toString());
          return member;
        });
  }

  private static List<Member> where(Tx tx, String condition, Object... parameters) {
    return tx.list(
        "SELECT *, school_id AS school FROM staff_member WHERE %s ORDER BY school_id NULLS FIRST, role, email"
            .formatted(condition),
        Row.into(Member.class),
        parameters);
  }
}
