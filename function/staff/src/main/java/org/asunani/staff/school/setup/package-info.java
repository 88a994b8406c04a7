/**
 * Makes schools and classes, and changes their settings, with all that this means for other
 * features.
 */
package org.asunani.staff.school.setup;
