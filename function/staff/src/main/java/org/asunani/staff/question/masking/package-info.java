/** The names that a school has masked in its students' questions. */
package org.asunani.staff.question.masking;
