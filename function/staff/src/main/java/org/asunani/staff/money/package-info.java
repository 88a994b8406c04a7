/** The pages for finance staff: spending, forecasts, statements and limits. */
package org.asunani.staff.money;
