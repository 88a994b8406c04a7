/** What each school has spent in a month, and the check of that against the ledger. */
package org.asunani.staff.money.spend;
