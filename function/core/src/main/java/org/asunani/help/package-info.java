/** The kinds of call for help, the default helplines and the fixed words of the reply. */
package org.asunani.help;
