/** Starting a school's new year, and retiring a class. */
package org.asunani.staff.lifecycle.year;
