/** A class's week as its teacher plans it: typed, copied, or dropped as a file. */
package org.asunani.staff.calendar.week;
