/** The public function's settings and start; {@code StudentFunction} joins all its parts. */
package org.asunani.student;
