package org.asunani.student.model;

import com.google.common.collect.ImmutableMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes out the reasoning that a model writes between tags in its text, wherever the chunks are
 * split. Reasoning that is never closed runs to the end.
 *
 * <p>Some servers put the opening tag in the prompt, so that only the closing one arrives. That
 * cannot be known in time, except from earlier answers: see {@link #leftUnopened}.
 */
final class Reasoning implements Consumer<String> {
  /** Each opening tag in lower case, and the tag that closes it. */
  private static final Map<String, String> PAIRS =
      ImmutableMap.<String, String>builder()
          .put("<think>", "</think>")
          .put("<thinking>", "</thinking>")
          .put("<thought>", "</thought>")
          .put("<reason>", "</reason>")
          .put("<reasoning>", "</reasoning>")
          .put("<scratchpad>", "</scratchpad>")
          .put("<seed:think>", "</seed:think>")
          .put("<mm:think>", "</mm:think>")
          .put("[think]", "[/think]")
          .put("◁think▷", "◁/think▷")
          .put("<|begin_of_thought|>", "<|end_of_thought|>")
          .put("<|start_thinking|>", "<|end_thinking|>")
          .put("<|channel|>analysis", "<|channel|>final<|message|>")
          .put("<|channel>thought", "<channel|>")
          .buildOrThrow();

  /** What the same models put around the answer that follows. */
  private static final String WRAPPING =
      "</?answer>|<\\|(?:(?:begin|end)_of_(?:solution|box)|(?:start|end)_response|return)\\|>";

  private static final Pattern TAG =
      Pattern.compile(
          Stream.concat(PAIRS.keySet().stream(), PAIRS.values().stream())
              .map(Pattern::quote)
              .collect(Collectors.joining("|", "", "|" + WRAPPING)),
          Pattern.CASE_INSENSITIVE);

  private enum Section {
    ANSWER,
    REASONING,
    /** Reasoning if a closing tag follows, and the answer if none does. */
    EITHER
  }

  private final Consumer<String> answer;
  private final StringBuilder kept = new StringBuilder();
  private String undecided = "";
  private String awaited = "";
  private Section section;
  private boolean sawTag;
  private boolean leftUnopened;

  /** With {@code expectUnopened}, text is held back until a tag or the end tells what it is. */
  Reasoning(boolean expectUnopened, Consumer<String> answer) {
    this.answer = answer;
    this.leftUnopened = expectUnopened;
    this.section = expectUnopened ? Section.EITHER : Section.ANSWER;
  }

  @Override
  public void accept(String chunk) {
    String input = undecided + chunk;
    undecided = "";
    Matcher tag = TAG.matcher(input);
    for (int at = 0; at < input.length(); ) {
      if ("<[◁".indexOf(input.charAt(at)) >= 0) {
        if (tag.region(at, input.length()).lookingAt()) {
          read(tag.group().toLowerCase(Locale.ROOT));
          at = tag.end();
          continue;
        }
        if (tag.hitEnd()) {
          undecided = input.substring(at);
          break;
        }
      }
      if (section != Section.REASONING) {
        kept.append(input.charAt(at));
      }
      at++;
    }
    if (section != Section.EITHER) {
      passOn();
    }
  }

  private void read(String tag) {
    String closing = PAIRS.get(tag);
    if (section == Section.REASONING) {
      section = tag.equals(awaited) ? Section.ANSWER : section;
    } else if (closing != null) {
      leftUnopened &= sawTag;
      sawTag = true;
      awaited = closing;
      section = Section.REASONING;
    } else if (!sawTag && PAIRS.containsValue(tag)) {
      leftUnopened = true;
      sawTag = true;
      kept.setLength(0);
      if (section == Section.ANSWER) {
        answer.accept(Model.THAT_WAS_REASONING);
      }
      section = Section.ANSWER;
    }
  }

  /** Call once, when the stream has ended. */
  void finish(Ending ending) {
    if (section == Section.EITHER && ending.isComplete()) {
      section = Section.ANSWER;
      leftUnopened = false;
    }
    if (section == Section.ANSWER) {
      kept.append(undecided);
      passOn();
    }
  }

  /** Whether this answer began in reasoning that no tag opened, as far as it showed. */
  boolean leftUnopened() {
    return leftUnopened;
  }

  private void passOn() {
    if (!kept.isEmpty()) {
      String text = kept.toString();
      kept.setLength(0);
      answer.accept(text);
    }
  }
}
