/**
 * The board's yearly ceiling, against which {@link CeilingGate} checks whatever gives a school
 * money.
 */
package org.asunani.staff.money.ceiling;
