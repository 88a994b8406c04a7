package org.asunani.staff.base.address;

import org.asunani.school.SchoolId;
import org.jspecify.annotations.Nullable;

/** The pages of the console that mail, banners or other features' pages lead to. */
public final class ConsolePaths {
  public static final String SCHOOLS = "/admin/schools";
  public static final String BOARD_STAFF = "/admin/staff";
  public static final String PUBLISHING = "/admin/publishing";
  public static final String RETENTION = "/admin/retention";
  public static final String FINANCE = "/finance";
  public static final String CEILING = FINANCE + "/ceiling";

  private ConsolePaths() {}

  /** A page for a school's own staff, such as "links". */
  public static String school(SchoolId school, String page) {
    return "/schools/" + school + "/" + page;
  }

  /** The admins' page of a school. */
  public static String admin(SchoolId school) {
    return SCHOOLS + "/" + school;
  }

  public static String spending(SchoolId school) {
    return FINANCE + "/schools/" + school;
  }

  public static String newYear(SchoolId school) {
    return admin(school) + "/new-year";
  }

  /** Where an admin, or else a teacher, prints a school's sheets. */
  public static String sheets(SchoolId school, boolean forAdmin) {
    return forAdmin ? admin(school) + "/sheets" : school(school, "links");
  }

  /** Where a school's staff are listed or, with none named, the board's. */
  public static String staff(@Nullable SchoolId school) {
    return school == null ? BOARD_STAFF : admin(school);
  }

  /** Where a school's sources are listed or, with none named, the board's. */
  public static String sources(@Nullable SchoolId school) {
    return school == null ? PUBLISHING : school(school, "import");
  }
}
