/** Reads a file of notices of any kind, and writes notices to a file. */
package org.asunani.staff.files.notice;
