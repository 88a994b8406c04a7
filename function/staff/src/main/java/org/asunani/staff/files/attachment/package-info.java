/** Checks the PDFs and photos that a notice is to keep. */
package org.asunani.staff.files.attachment;
