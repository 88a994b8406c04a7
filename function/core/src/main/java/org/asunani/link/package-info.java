/** The secret code in a class link, which the console makes and the student page sends. */
package org.asunani.link;
