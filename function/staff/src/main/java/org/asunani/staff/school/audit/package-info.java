/** The audit trail, as staff read it. */
package org.asunani.staff.school.audit;
