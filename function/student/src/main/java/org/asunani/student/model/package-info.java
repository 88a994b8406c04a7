/** Calls Gemini or an OpenAI-compatible model, within one deadline. */
package org.asunani.student.model;
