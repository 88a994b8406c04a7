/** What teachers do, with a package for each task. */
package org.asunani.staff.teaching;
