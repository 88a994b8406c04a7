/** Hears a call for help or an out-of-scope question, starting from {@code Screening.of}. */
package org.asunani.student.screening;
