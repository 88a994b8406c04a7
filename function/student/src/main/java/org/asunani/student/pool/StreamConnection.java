package org.asunani.student.pool;

/** What becomes of the connection while the model streams. The modes differ in nothing else. */
public enum StreamConnection {
  /**
   * One transaction from the reads to the commit: an admitted question never waits for the pool.
   */
  HELD,

  /** The connection goes back while the model streams: hundreds of answers on ten connections. */
  RELEASED
}
