/** Checks the limits on questions and money, and settles what a question cost. */
package org.asunani.student.quota;
