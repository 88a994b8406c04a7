/** Schools' limits and pauses, set one at a time or from a file. */
package org.asunani.staff.money.limit;
