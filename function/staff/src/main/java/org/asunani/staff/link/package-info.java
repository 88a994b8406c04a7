/** Makes, prints and revokes class links, and warns when one is overused or about to end. */
package org.asunani.staff.link;
