/** Retiring a class, and ending what a class or a school year leaves behind. */
package org.asunani.staff.lifecycle.retirement;
