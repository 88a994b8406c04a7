/** A notice and a timetable, as both functions read them. */
package org.asunani.notice;
