/** Checks a set-up as the student function would meet it. */
package org.asunani.doctor;
