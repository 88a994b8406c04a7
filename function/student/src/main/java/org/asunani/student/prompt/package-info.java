/** Builds a prompt from the chosen notices, and reads the model's answer to it. */
package org.asunani.student.prompt;
