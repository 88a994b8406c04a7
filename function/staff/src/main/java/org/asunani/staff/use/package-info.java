/** Shows the board how much its schools' classes read and ask, and where they have stopped. */
package org.asunani.staff.use;
