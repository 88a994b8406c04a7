/**
 * The closures of the board and of each school, and the national holidays that a school opens on.
 */
package org.asunani.staff.calendar.closure;
