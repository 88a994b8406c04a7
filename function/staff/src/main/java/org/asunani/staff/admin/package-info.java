/** What admins keep: schools, their classes and pauses, and who has which role. */
package org.asunani.staff.admin;
