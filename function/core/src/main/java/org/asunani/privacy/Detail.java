package org.asunani.privacy;

import java.util.Locale;

/** A personal detail, and the characters of a text that spell it. */
public record Detail(Kind kind, int start, int end) {

  public enum Kind {
    EMAIL,
    PHONE,
    ADDRESS,
    ACCOUNT,
    /** One by which a school knows a student: on its register, a card or in an exam. */
    NUMBER,
    NAME;

    /** What stands in the detail's place, so that a reader still follows the sentence. */
    public String placeholder() {
      return "[" + name().toLowerCase(Locale.ROOT) + "]";
    }
  }
}
