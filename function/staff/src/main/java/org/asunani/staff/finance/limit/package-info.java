/** Reads and sets schools' limits, one at a time or from a file. */
package org.asunani.staff.finance.limit;
