/** Checks the limits on questions, money and searches, and settles what a question cost. */
package org.asunani.student.quota;
