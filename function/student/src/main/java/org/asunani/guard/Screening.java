package org.asunani.guard;

import org.asunani.help.HelpCategory;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/**
 * The one verdict on what a student typed, made before masking.
 *
 * @param help what the call for help is about, if it is one
 * @param outOfScope whether it is plain use as a general chatbot; never true of a call for help
 * @param language what it is written in, where that is clear and the page speaks it
 */
public record Screening(
    @Nullable HelpCategory help, boolean outOfScope, @Nullable Language language) {

  public Screening {
    if (help != null && outOfScope) {
      throw new IllegalArgumentException("a call for help is never out of scope");
    }
  }

  /** Takes time linear in the text, so it may run before the length is checked. */
  public static Screening of(String rawText) {
    return Screener.BUNDLED.screen(rawText);
  }

  /** Reads the rules now, so that a mistake in them stops the start and no question waits. */
  public static void load() {
    of("");
  }

  /** Whether it is a call for help, sure or possible. Its text must then not be stored. */
  public boolean mayBeHelp() {
    return help != null;
  }

  /** The language written in, or else the page's. A reader of easy Japanese keeps it. */
  public Language replyLanguage(Language ofThePage) {
    boolean easy = language == Language.JAPANESE && ofThePage == Language.EASY_JAPANESE;
    return language == null || easy ? ofThePage : language;
  }
}
