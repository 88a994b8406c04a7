/** How a request ends: an answer, helplines or a refusal, and the stream that carries it. */
package org.asunani.student.reply;
