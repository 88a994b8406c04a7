/** Reads iCalendar files into notices. */
package org.asunani.staff.files.ical;
