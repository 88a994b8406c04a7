/** Measures speed, memory and capacity against a bare function. */
package org.asunani.bench;
