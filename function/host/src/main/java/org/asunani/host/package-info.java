/** Serves a function over HTTP, and is the only code that uses the invoker or Jetty. */
package org.asunani.host;
