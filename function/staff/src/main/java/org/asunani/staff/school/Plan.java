package org.asunani.staff.school;

import java.util.Locale;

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

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
