/** Starting a school's new year. */
package org.asunani.staff.lifecycle.year;
