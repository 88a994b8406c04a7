/** The board's month as the model's provider bills it, held against the provider's invoice. */
package org.asunani.staff.money.invoice;
