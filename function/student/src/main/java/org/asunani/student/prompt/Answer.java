package org.asunani.student.prompt;

import java.util.List;
import org.asunani.help.HelpCategory;
import org.asunani.notice.Notice;
import org.jspecify.annotations.Nullable;

/**
 * What the model said, with its markers read.
 *
 * @param text all the text that was passed on; empty if the model wrote only markers
 * @param sources the notices of the prompt that it cited, in that order
 * @param unanswered whether it said that the notices do not tell
 * @param help set if it signalled a call for help; the text must then be neither kept nor shown
 */
public record Answer(
    String text, List<Notice> sources, boolean unanswered, @Nullable HelpCategory help) {}
