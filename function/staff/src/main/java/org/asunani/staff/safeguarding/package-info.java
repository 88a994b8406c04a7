/** Students' calls for help as staff see them, and each school's helplines. */
package org.asunani.staff.safeguarding;
