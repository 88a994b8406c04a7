/** How long calls for help, withdrawn notices and old versions are kept, and deleting them then. */
package org.asunani.staff.lifecycle.retention;
