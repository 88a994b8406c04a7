/** Days off for an audience, and how they are found in the words of a plan's rows. */
package org.asunani.staff.calendar.dayoff;
