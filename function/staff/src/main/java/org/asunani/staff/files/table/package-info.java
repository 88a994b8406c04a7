/** Reads uploaded text, CSV files and workbooks into tables. */
package org.asunani.staff.files.table;
