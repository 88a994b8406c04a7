/**
 * Turns a PDF, a Word file or HTML into plain text in which the cells of a table keep their
 * headings.
 */
package org.asunani.staff.files.document;
