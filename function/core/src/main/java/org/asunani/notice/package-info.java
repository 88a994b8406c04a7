/** A notice, the rule for who may see it, and a timetable, as both functions read them. */
package org.asunani.notice;
