/** The way to the database: who may write, in which transaction, with which audit event. */
package org.asunani.staff.base.write;
