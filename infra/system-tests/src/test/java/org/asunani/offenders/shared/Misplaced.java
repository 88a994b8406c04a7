package org.asunani.offenders.shared;

/** In a package that is named for its users, and not for its subject. */
public record Misplaced() {}
