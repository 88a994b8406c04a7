package org.asunani.school;

import org.jspecify.annotations.Nullable;

/** A class, such as 1-A, and the year group that it belongs to, if any. */
public record SchoolClass(String name, @Nullable String yearGroup) {
  /** Whether what is for this class or this year group, or with neither for all, is for it. */
  public boolean isAmong(@Nullable String className, @Nullable String ofYearGroup) {
    return (className == null || className.equals(name))
        && (ofYearGroup == null || ofYearGroup.equals(yearGroup));
  }
}
