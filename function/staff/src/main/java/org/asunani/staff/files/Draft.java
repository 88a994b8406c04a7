package org.asunani.staff.files;

import org.asunani.notice.Notice;

/**
 * A notice as a file gives it.
 *
 * @param line where the file has it; for a document, the part
 * @param notice its key is empty where the file has none. Its class is set later, from the audience
 * @param identity without a key, what tells it from the other notices of its audience
 * @param audience a class or a year group, as typed; empty where the file names none
 * @param hasUid whether its identity is a calendar's own, and not made of its words
 */
public record Draft(int line, Notice notice, String identity, String audience, boolean hasUid) {}
