/** Keeps a source true to an address: what is read again, what waits, and what went wrong. */
package org.asunani.staff.teaching.subscription;
