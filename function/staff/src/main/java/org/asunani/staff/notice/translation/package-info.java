/**
 * Translations and search words as teachers see them, and deleting those of texts that are gone.
 */
package org.asunani.staff.notice.translation;
