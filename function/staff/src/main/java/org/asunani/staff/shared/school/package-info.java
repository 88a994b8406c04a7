/** A school's entry in the directory, and its plan. */
package org.asunani.staff.shared.school;
