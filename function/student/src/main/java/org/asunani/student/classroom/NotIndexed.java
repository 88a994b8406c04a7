package org.asunani.student.classroom;

/**
 * The school has changed, or has dropped out of memory. Index it, holding nothing, and ask again.
 */
public final class NotIndexed extends RuntimeException {
  NotIndexed() {
    super("the school is not indexed", null, false, false);
  }
}
