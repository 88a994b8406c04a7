/** Finds and masks personal details in a text. */
package org.asunani.privacy;
