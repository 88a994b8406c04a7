/** Reads dates as people write them in files. */
package org.asunani.staff.files.date;
