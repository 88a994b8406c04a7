package org.asunani.staff.base.write;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.asunani.school.SchoolId;
import org.jspecify.annotations.Nullable;

/**
 * Who is reading or writing.
 *
 * @param name as the audit trail shows it
 * @param rateLimited people in the console are, and commands are not
 */
public record Actor(String name, Set<Grant> grants, boolean rateLimited) {
  /** A role in one school or, with none named, in all of them. */
  public record Grant(Role role, @Nullable SchoolId school) {}

  /** Whoever has the staff role's database login can do anything that the role can. */
  public static Actor command() {
    return new Actor("command:" + System.getProperty("user.name"), everyRole(), false);
  }

  public static Set<Grant> everyRole() {
    return Arrays.stream(Role.values())
        .map(role -> new Grant(role, null))
        .collect(Collectors.toUnmodifiableSet());
  }

  public boolean may(Role role, @Nullable SchoolId school) {
    return grants.contains(new Grant(role, null)) || grants.contains(new Grant(role, school));
  }

  /** Whether they hold the role anywhere. */
  public boolean holds(Role role) {
    return grants.stream().anyMatch(grant -> grant.role() == role);
  }
}
