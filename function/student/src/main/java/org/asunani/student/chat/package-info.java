/** One question's way from admission to saved answer, told by {@code QuestionFlow.ask}. */
package org.asunani.student.chat;
