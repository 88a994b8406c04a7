/** The words that staff read, in Japanese and English. */
package org.asunani.staff.base.text;
