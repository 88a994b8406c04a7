/** What an admin publishes once for many schools, each of which has it as a source. */
package org.asunani.staff.teaching.board;
