/** Sets up schools, classes and staff from one file, and writes a school's rows back out. */
package org.asunani.staff.school.roster;
