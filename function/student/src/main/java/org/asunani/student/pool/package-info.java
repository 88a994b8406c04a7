/** The queues in which requests wait for their share of connections and request slots. */
package org.asunani.student.pool;
