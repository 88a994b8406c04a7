/** Runs all of Asunani in one process, with a sample school. */
package org.asunani.local;
