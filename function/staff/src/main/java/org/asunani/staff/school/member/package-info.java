/** Who works here, and in which roles. */
package org.asunani.staff.school.member;
