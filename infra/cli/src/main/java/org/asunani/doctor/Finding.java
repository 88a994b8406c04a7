package org.asunani.doctor;

/** What one check found. */
public record Finding(String check, Verdict verdict, String detail) {
  public enum Verdict {
    OK,
    FAILED,
    /** An earlier failure stands in the way. */
    SKIPPED
  }

  @Override
  public String toString() {
    return "%-7s  %-17s  %s".formatted(verdict, check, detail);
  }
}
