/** A school's classes, and the audiences that they make up. */
package org.asunani.staff.school;
