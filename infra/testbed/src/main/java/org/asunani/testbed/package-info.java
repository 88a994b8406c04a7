/** An embedded database and a student's client, for local runs, the benchmark and tests. */
package org.asunani.testbed;
