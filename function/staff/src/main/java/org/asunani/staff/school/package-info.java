/** A school's classes and the audiences that they make up, and how a school is named and found. */
package org.asunani.staff.school;
