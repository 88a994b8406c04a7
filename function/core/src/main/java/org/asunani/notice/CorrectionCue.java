package org.asunani.notice;

import org.asunani.text.Folding;
import org.asunani.text.PhraseIndex;

/** How plainly a notice's words say that it corrects another, weakest first. It is only a guess. */
public enum CorrectionCue {
  NOTHING,
  HINTS,
  CHANGES,
  CORRECTS;

  public static final int OPENING_CHARS = 120;
  private static final PhraseIndex<CorrectionCue> PHRASES =
      PhraseIndex.load("search/corrections.txt", CorrectionCue::valueOf);

  public static CorrectionCue of(Notice notice) {
    CorrectionCue inTitle = strongestIn(notice.title());
    CorrectionCue inText = strongestIn(opening(notice));
    return inText != HINTS && inText.compareTo(inTitle) > 0 ? inText : inTitle;
  }

  /** The start of its text, where a correction names its subject. */
  public static String opening(Notice notice) {
    return notice.body().substring(0, Math.min(OPENING_CHARS, notice.body().length()));
  }

  /** Folded, with a space in place of each cue. */
  public static String withoutCues(String text) {
    String folded = Folding.fold(text);
    var rest = new StringBuilder();
    for (int at = 0; at < folded.length(); ) {
      PhraseIndex.Match<CorrectionCue> phrase = PHRASES.longestAt(folded, at);
      rest.append(phrase == null ? folded.charAt(at) : ' ');
      at = phrase == null ? at + 1 : phrase.end();
    }
    return rest.toString();
  }

  private static CorrectionCue strongestIn(String text) {
    String folded = Folding.fold(text);
    CorrectionCue strongest = NOTHING;
    for (int at = 0; at < folded.length(); at++) {
      PhraseIndex.Match<CorrectionCue> phrase = PHRASES.longestAt(folded, at);
      if (phrase != null && phrase.meaning().compareTo(strongest) > 0) {
        strongest = phrase.meaning();
      }
    }
    return strongest;
  }
}
