package org.asunani.student.chat;

/** Removes what PostgreSQL's text or UTF-8 cannot hold. */
public final class StorableText {
  private StorableText() {}

  /** Drops NULs and halves of surrogate pairs. */
  public static String of(String text) {
    var kept = new StringBuilder(text.length());
    text.codePoints()
        .filter(c -> c != 0 && Character.getType(c) != Character.SURROGATE)
        .forEach(kept::appendCodePoint);
    return kept.toString();
  }
}
