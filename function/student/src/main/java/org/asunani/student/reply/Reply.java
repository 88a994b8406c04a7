package org.asunani.student.reply;

import com.google.gson.JsonObject;
import org.asunani.text.Language;

/** How a question ends: the stream's one last frame. */
public sealed interface Reply permits Done, HelpReply, ErrorReply {
  /** The frame's event name. */
  String event();

  JsonObject toJson(Language language);
}
