/** Makes, prints and revokes class links, and warns when one is overused. */
package org.asunani.staff.teaching.link;
