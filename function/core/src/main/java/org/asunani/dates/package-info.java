/** The words and figures by which running text speaks of days. */
package org.asunani.dates;
