/** The school that a request or a write is for: its entry in the directory, and its plan. */
package org.asunani.staff.base.tenant;
