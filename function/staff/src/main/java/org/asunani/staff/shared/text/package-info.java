/** The words that staff read, in Japanese and English. */
package org.asunani.staff.shared.text;
