/** Indexes and ranks a school's notices, and chooses those for a prompt. */
package org.asunani.student.search;
