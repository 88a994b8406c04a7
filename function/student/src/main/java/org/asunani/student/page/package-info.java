/** Serves the student page, whose files are in resources/page. */
package org.asunani.student.page;
