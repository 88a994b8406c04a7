package org.asunani.student.reply;

/** This instance has no capacity for the request now. Whoever asked is told {@code busy}. */
public final class InstanceBusy extends RuntimeException {
  /** {@code lacking} names what ran out, for the log. */
  public InstanceBusy(String lacking) {
    super("no room: " + lacking, null, false, false);
  }
}
