/** What several features use, and which itself knows of no feature and no page. */
package org.asunani.staff.shared;
