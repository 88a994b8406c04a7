package org.asunani.staff.console;

import java.util.List;
import org.asunani.staff.shared.text.Message;

/** A warning at the top of every page, with links to where it can be acted on. */
public record Banner(Message message, List<Link> links) {
  public record Link(String href, String label) {}
}
