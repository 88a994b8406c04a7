/** Each class's usual week, and changes to single days. */
package org.asunani.staff.calendar.timetable;
