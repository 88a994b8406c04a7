/** The student function's routes, and the checks on a request's form. */
package org.asunani.student.http;
