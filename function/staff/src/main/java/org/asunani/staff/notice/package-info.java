/** A notice's life: its one store, and what teachers do to it. */
package org.asunani.staff.notice;
