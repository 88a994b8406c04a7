/** Sends mail, and remembers what each member of staff has been told. */
package org.asunani.staff.base.mail;
