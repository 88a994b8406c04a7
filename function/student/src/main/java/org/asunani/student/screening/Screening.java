package org.asunani.student.screening;

import org.asunani.help.HelpCategory;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/**
 * The one verdict on what a student typed, made before masking.
 *
 * @param help what the call for help is about, if it is a sure one
 * @param mayBeHelp whether it is a call for help, sure or possible; its text is then not stored
 * @param outOfScope whether it is plain use as a general chatbot; never true if it may be a call
 * @param language what it is written in, where that is clear and the page speaks it
 */
public record Screening(
    @Nullable HelpCategory help,
    boolean mayBeHelp,
    boolean outOfScope,
    @Nullable Language language) {

  public Screening {
    if (help != null && !mayBeHelp) {
      throw new IllegalArgumentException("a sure call for help is a possible one too");
    }
    if (mayBeHelp && outOfScope) {
      throw new IllegalArgumentException("a call for help is never out of scope");
    }
  }

  /** Takes time linear in the text, so it may run before the length is checked. */
  public static Screening of(String rawText) {
    return CallForHelpScreener.BUNDLED.screen(rawText);
  }

  /**
   * Reads the rules and weights now, so that a mistake in them stops the start and no question
   * waits.
   */
  public static void load() {
    of("");
  }

  /**
   * The rule that hears a call in the text, or else its score and what raised it most. This quotes
   * pieces of the text, so it must not be logged.
   */
  public static String explain(String rawText) {
    return CallForHelpScreener.BUNDLED.explain(rawText);
  }

  /** The language written in, or else the page's. A reader of easy Japanese keeps it. */
  public Language replyLanguage(Language ofThePage) {
    boolean easy = language == Language.JAPANESE && ofThePage == Language.EASY_JAPANESE;
    return language == null || easy ? ofThePage : language;
  }
}
