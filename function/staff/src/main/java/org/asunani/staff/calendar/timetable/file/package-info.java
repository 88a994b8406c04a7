/** Reads a timetable from a file, as a grid or a list, and writes one back out. */
package org.asunani.staff.calendar.timetable.file;
