/** The files, addresses and board publications that notices come from, and their versions. */
package org.asunani.staff.notice.source;
