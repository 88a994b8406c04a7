/** A school that leaves: exporting what it wrote, and closing it. */
package org.asunani.staff.lifecycle.leaving;
