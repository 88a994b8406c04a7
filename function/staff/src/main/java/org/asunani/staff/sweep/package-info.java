/** The scheduled job, which closes holds, deletes expired text and mails the news. */
package org.asunani.staff.sweep;
