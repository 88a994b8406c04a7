package org.asunani.life;

/** The sources that a school may have in a sequence, one of each kind. */
enum Origin {
  NAMED_KEYED,
  NAMED_KEYLESS,
  UNNAMED_KEYED,
  UNNAMED_KEYLESS,
  FEED,
  BOARD_FILE,
  BOARD_NOTICE;

  boolean hasKeys() {
    return this == NAMED_KEYED || this == UNNAMED_KEYED || this == FEED;
  }

  boolean isBoards() {
    return this == BOARD_FILE || this == BOARD_NOTICE;
  }

  /** Whether a teacher imports it, and so stands behind even the rows that have not changed. */
  boolean isImported() {
    return this != FEED && !isBoards();
  }
}
