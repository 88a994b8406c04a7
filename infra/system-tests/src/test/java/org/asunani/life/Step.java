package org.asunani.life;

/** The kinds of step, each of which must take effect in a run. */
enum Step {
  PUBLISH(3),
  EDIT_TEXT(4),
  EDIT_DAY(1),
  EDIT_AUDIENCE(1),
  EDIT_LAST_DAY_SHOWN(2),
  EDIT_APPEARING(1),
  CORRECT(4),
  UNTIE(8),
  WITHDRAW(4),
  RESTORE(3),
  ERASE(2),
  IMPORT_NAMED_KEYED(0),
  IMPORT_NAMED_KEYLESS(0),
  IMPORT_UNNAMED_KEYED(0),
  IMPORT_UNNAMED_KEYLESS(0),
  UNDO(3),
  REMOVE(1),
  SUBSCRIBE(0),
  REFRESH(0),
  BOARD_PUBLISH(0),
  BOARD_REVISE(0),
  BOARD_UNDO(3),
  BOARD_REMOVE(1),
  RENAME(1),
  WAIT(8),
  WAIT_UNTIL_APRIL(2),
  NEW_YEAR(2);

  /** Zero for a source's next version, whose kind follows from the source that is drawn. */
  final int weight;

  Step(int weight) {
    this.weight = weight;
  }

  static Step version(Origin origin, boolean first) {
    return switch (origin) {
      case NAMED_KEYED -> IMPORT_NAMED_KEYED;
      case NAMED_KEYLESS -> IMPORT_NAMED_KEYLESS;
      case UNNAMED_KEYED -> IMPORT_UNNAMED_KEYED;
      case UNNAMED_KEYLESS -> IMPORT_UNNAMED_KEYLESS;
      case FEED -> first ? SUBSCRIBE : REFRESH;
      case BOARD_FILE, BOARD_NOTICE -> first ? BOARD_PUBLISH : BOARD_REVISE;
    };
  }
}
