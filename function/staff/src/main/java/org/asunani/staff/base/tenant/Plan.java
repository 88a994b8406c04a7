package org.asunani.staff.base.tenant;

import java.util.Locale;
import org.asunani.staff.base.input.Refusal;

/** Bounds how many live notices and links a school may have. */
public enum Plan {
  BASIC(200, 20),
  STANDARD(2_000, 100),
  LARGE(20_000, 500);

  private final int notices;
  private final int links;

  Plan(int notices, int links) {
    this.notices = notices;
    this.links = links;
  }

  public int notices() {
    return notices;
  }

  public int links() {
    return links;
  }

  /**
   * Refuses to add more than a bound has room for. Adding nothing passes, so a school that was
   * moved to a smaller plan can still mend what it has.
   */
  public static void requireRoom(int bound, long used, long adding) {
    if (adding > 0 && used + adding > bound) {
      String message = adding == 1 ? "write.plan_limit" : "write.plan_limit_many";
      throw Refusal.of(Refusal.Code.PLAN_LIMIT_EXCEEDED, message, used, bound, adding);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
