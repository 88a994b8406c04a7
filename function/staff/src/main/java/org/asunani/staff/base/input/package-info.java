/** Checks what staff type, and refuses it with reasons. */
package org.asunani.staff.base.input;
