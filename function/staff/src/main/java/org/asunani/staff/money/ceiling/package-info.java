/**
 * The board's yearly ceiling: setting it, and checking against it whatever gives a school money.
 */
package org.asunani.staff.money.ceiling;
