package org.asunani.staff.console;

import java.util.List;
import org.asunani.staff.base.text.Message;

/** A warning at the top of every page, with links to where it can be acted on. */
public record Banner(Message message, List<Link> links, boolean urgent) {
  public record Link(String href, String label) {}

  public Banner(Message message, List<Link> links) {
    this(message, links, true);
  }

  /** For what has weeks of time, and must not look like a call for help. */
  public static Banner reminder(Message message, List<Link> links) {
    return new Banner(message, links, false);
  }
}
