/** What every page stands on: sign-in, routing, forms, the menu and the response. */
package org.asunani.staff.console;
