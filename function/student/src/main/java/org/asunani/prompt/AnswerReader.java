package org.asunani.prompt;

import com.google.common.base.CharMatcher;
import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.help.HelpCategory;
import org.asunani.notice.Notice;
import org.jspecify.annotations.Nullable;

/**
 * Takes the markers out of one streamed answer. Text is passed on at once, except for what may be
 * the start of a marker, and blanks, which are dropped at the start and around a last marker. The
 * result does not depend on where the chunks are split.
 */
public final class AnswerReader implements Consumer<String> {
  /** Lenient, since models vary the form: [[1, 2]], [[1][2]], [[notice 1]], [[Help: self-harm]]. */
  private static final Pattern MARKER =
      Pattern.compile(
          "\\[\\[ ?(?:(?<none>none) ?]]"
              + "|(?:notice )?(?<cited>\\d{1,5}(?:(?:[, ]{1,2}|],? ?\\[)\\d{1,5}){0,20}) ?]]"
              // However it goes on: a call for help must not be lost to its spelling.
              + "|help(?![a-z])(?<help>[^\\]]{0,40}+).)",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private static final Splitter NUMBERS =
      Splitter.on(CharMatcher.inRange('0', '9').negate()).omitEmptyStrings();

  private static final CharMatcher NOT_LETTER = CharMatcher.inRange('A', 'Z').negate();

  private final List<Notice> notices;
  private final Consumer<String> visibleText;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder blanks = new StringBuilder();
  private final Set<Notice> sources = new LinkedHashSet<>();
  private String undecided = "";
  private boolean endsInMarker;
  private boolean unanswered;
  private @Nullable HelpCategory help;

  AnswerReader(List<Notice> notices, Consumer<String> visibleText) {
    this.notices = notices;
    this.visibleText = visibleText;
  }

  @Override
  public void accept(String chunk) {
    int passedOn = text.length();
    String input = undecided + chunk;
    undecided = "";
    for (int at = 0; at < input.length() && help == null; ) {
      if (input.charAt(at) == '[') {
        Matcher marker = MARKER.matcher(input).region(at, input.length());
        if (marker.lookingAt()) {
          read(marker);
          at = marker.end();
          continue;
        }
        if (marker.hitEnd()) {
          undecided = input.substring(at);
          break;
        }
      }
      write(input.charAt(at++));
    }
    passOn(passedOn);
  }

  /** Call once, when the stream has ended. */
  public Answer finish() {
    int passedOn = text.length();
    if (undecided.toLowerCase(Locale.ROOT).contains("help")) {
      help = HelpCategory.OTHER;
    } else if (undecided.equals("[")) {
      write('[');
    }
    // Anything longer is a marker that the output cap cut short.
    if (undecided.isEmpty() && !endsInMarker) {
      text.append(blanks);
    }
    undecided = "";
    passOn(passedOn);
    return new Answer(text.toString(), List.copyOf(sources), unanswered, help);
  }

  private void read(Matcher marker) {
    endsInMarker = true;
    if (marker.group("none") != null) {
      unanswered = true;
    } else if (marker.group("cited") != null) {
      for (String digits : NUMBERS.split(marker.group("cited"))) {
        Integer number = Ints.tryParse(digits);
        if (number != null && number >= 1 && number <= notices.size()) {
          sources.add(notices.get(number - 1));
        }
      }
    } else {
      String name =
          NOT_LETTER.trimAndCollapseFrom(marker.group("help").toUpperCase(Locale.ROOT), '_');
      help = Enums.getIfPresent(HelpCategory.class, name).or(HelpCategory.OTHER);
    }
    // "on Friday [[1]]." reads "on Friday.", but a line break stays.
    if (blanks.indexOf("\n") < 0) {
      blanks.setLength(0);
    }
  }

  private void write(char c) {
    if (!Character.isWhitespace(c)) {
      text.append(blanks).append(c);
      blanks.setLength(0);
      endsInMarker = false;
    } else if (!text.isEmpty()) {
      blanks.append(c);
    }
  }

  private void passOn(int from) {
    if (text.length() > from) {
      visibleText.accept(text.substring(from));
    }
  }
}
