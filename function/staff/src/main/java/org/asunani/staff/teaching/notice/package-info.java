/** Publishes, edits and withdraws notices. */
package org.asunani.staff.teaching.notice;
