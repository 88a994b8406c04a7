/** What a class link opens: its class's notices and timetable, from a cached index. */
package org.asunani.student.classroom;
