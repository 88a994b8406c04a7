package org.asunani.staff.question;

import java.time.LocalDate;
import java.util.regex.Pattern;
import org.asunani.staff.question.OpenQuestions.Question;
import org.asunani.text.Folding;
import org.jspecify.annotations.Nullable;

/**
 * What questions are grouped by: their words, without punctuation and politeness. Every other word
 * counts: one of them may be all that tells basketball from tennis, and a question in the wrong
 * group would leave the list unanswered.
 *
 * @param askedOn set where the words mean another day when they are asked on another day
 */
record QuestionKey(String words, @Nullable LocalDate askedOn, boolean markedWrong) {
  private static final Pattern FILLER =
      Pattern.compile("\\b(?:the|is|are|do|does|please)\\b|(?<=\\p{L})['’]s\\b");

  /** A mark between digits stays, so that 1/12 is not 11/2. */
  private static final Pattern MARKS =
      Pattern.compile("(?<!\\d)[^\\p{L}\\p{M}\\p{N}]++|[^\\p{L}\\p{M}\\p{N}]++(?!\\d)");

  private static final Pattern POLITE_ENDING =
      Pattern.compile("(?<=.)(?:(?:なん)?ですか|でしょうか|なの|かな|だっけ|を?(?:教えて|おしえて)(?:ください)?)$");
  private static final Pattern RELATIVE_DAY =
      Pattern.compile(
          "今日|本日|明日|明後日|昨日|[今来先][週月]|きょう|あした|あす|あさって|きのう|こんしゅう|らいしゅう"
              + "|today|tonight|tomorrow|yesterday|(?:this|next|last)(?:week|month)");

  static QuestionKey of(Question question) {
    String folded = Folding.toHiragana(Folding.fold(question.text()));
    String letters = MARKS.matcher(FILLER.matcher(folded).replaceAll("")).replaceAll("");
    String words = POLITE_ENDING.matcher(letters).replaceFirst("");
    return new QuestionKey(
        words.isEmpty() ? question.text() : words,
        RELATIVE_DAY.matcher(words).find() ? question.day() : null,
        question.markedWrong());
  }
}
