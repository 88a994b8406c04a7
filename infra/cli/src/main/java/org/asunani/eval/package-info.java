/** Scores search, prompts, screening and masking on labelled cases. */
package org.asunani.eval;
