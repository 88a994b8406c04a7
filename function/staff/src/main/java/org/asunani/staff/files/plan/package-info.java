/** Reads a month's or a year's plan, laid out as a grid, into notices. */
package org.asunani.staff.files.plan;
