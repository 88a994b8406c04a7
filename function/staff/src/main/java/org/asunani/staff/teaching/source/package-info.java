/** The files and addresses that notices come from, whose versions replace and undo each other. */
package org.asunani.staff.teaching.source;
