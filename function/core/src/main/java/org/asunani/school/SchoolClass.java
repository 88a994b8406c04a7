package org.asunani.school;

import org.jspecify.annotations.Nullable;

/** A class, such as 1-A, and the year group that it belongs to, if any. */
public record SchoolClass(String name, @Nullable String yearGroup) {}
