/** The questions that the notices did not answer, as teachers see them. */
package org.asunani.staff.question;
