/** The one way to write a log line, as JSON. */
package org.asunani.log;
