/** The alerts that spending raises. */
package org.asunani.staff.money.alert;
