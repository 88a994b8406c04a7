/** What every reader of a file is told and gives back. Readers take bytes and use no database. */
package org.asunani.staff.files;
