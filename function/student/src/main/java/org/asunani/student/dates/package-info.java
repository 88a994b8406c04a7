/** Reads the days that a question asks about, and those that a notice names. */
package org.asunani.student.dates;
