/** Reads any file of rows, from its bytes to sheets to a table with headers, and writes CSV. */
package org.asunani.staff.files.table;
