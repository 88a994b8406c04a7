package org.asunani.student.classroom;

/** How much of a school a request needs in memory. */
public enum IndexLayer {
  /** Its notices and timetables, for days and lists. */
  NOTICES,

  /** Those and their text index, for search and questions. */
  SEARCH
}
