/** Folding, phrase matching and rule files, which search, screening and masking share. */
package org.asunani.text;
