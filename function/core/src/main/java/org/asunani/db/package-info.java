/** The connection pool, a request's one connection, and the transactions that it runs. */
package org.asunani.db;
