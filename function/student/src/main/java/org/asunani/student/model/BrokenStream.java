package org.asunani.student.model;

import java.io.IOException;

/** A response that cannot be read on, for a reason in our own words, which is safe to log. */
final class BrokenStream extends IOException {

  BrokenStream(String reason) {
    super(reason);
  }
}
