/** Reads a timetable from a file, starting at {@code TimetableFile.read}, and writes one out. */
package org.asunani.staff.calendar.timetable.file;
