/** Reads calendars, tables and PDF files into notices, and imports them after a preview. */
package org.asunani.staff.teaching.importing;
