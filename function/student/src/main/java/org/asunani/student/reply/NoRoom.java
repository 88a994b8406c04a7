package org.asunani.student.reply;

/** This instance has no room for the request now. Whoever asked is told {@code busy}. */
public final class NoRoom extends RuntimeException {
  /** {@code lacking} names what ran out, for the log. */
  public NoRoom(String lacking) {
    super("no room: " + lacking, null, false, false);
  }
}
