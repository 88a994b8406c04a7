/** The names of a school and of a class. */
package org.asunani.school;
