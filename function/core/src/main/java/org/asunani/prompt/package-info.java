/** What is sent to a model, and the markers in it, which the emulators read too. */
package org.asunani.prompt;
