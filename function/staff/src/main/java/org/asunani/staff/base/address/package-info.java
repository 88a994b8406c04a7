/** The addresses of the student page and the console, for sheets, mail and links between pages. */
package org.asunani.staff.base.address;
