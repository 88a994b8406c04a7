/** What follows once screening has heard a call for help: helplines, and its record. */
package org.asunani.student.help;
