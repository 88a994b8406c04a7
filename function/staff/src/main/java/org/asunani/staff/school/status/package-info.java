/** What a student of a school would get now, and why. */
package org.asunani.staff.school.status;
