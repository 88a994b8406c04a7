/** What each school has spent: its forecast, its statements, and the check against the ledger. */
package org.asunani.staff.money.spend;
