package org.asunani.student.render;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.prompt.Markers;
import org.asunani.prompt.Prompt;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;
import org.asunani.text.Bundled;
import org.asunani.text.Bytes;

/** What one call asks of the model, and how its reply is read: some kinds, for one part. */
record RenderRequest(Original part, List<String> kinds) {
  private static final String INSTRUCTIONS = Bundled.text("render/instructions.txt");
  private static final String END = "[[end]]";
  private static final Pattern HEADING = Pattern.compile("(?m)^\\[\\[([a-z -]+)]]");

  /** Also what reverses the direction of text, and halves of characters. */
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}&&[^\n]]");

  /** For the tokens that a provider puts round the turns. */
  private static final int FRAMING_TOKENS = 64;

  private static final int WORDS_AND_THINKING_TOKENS = 2048;

  /** Two tokens for each Japanese character of a full part, and the headings. */
  private static final int TRANSLATION_TOKENS = 1280;

  private static final int MOST_WORDS_BYTES = 2400;

  Prompt prompt() {
    var message = new StringBuilder("[[write]]\n");
    headings().forEach(heading -> message.append("[[").append(heading).append("]]\n"));
    message.append("\n[[title]]\n").append(Markers.defuse(part.title().strip()));
    message.append("\n[[body]]\n").append(Markers.defuse(part.body().strip()));
    return new Prompt(INSTRUCTIONS, List.of(), message.toString());
  }

  /** A token is at least one byte. */
  int mostInputTokens() {
    return Bytes.of(INSTRUCTIONS) + Bytes.of(prompt().message()) + FRAMING_TOKENS;
  }

  int outputCap() {
    long languages = kinds.stream().filter(kind -> !kind.equals(Rendering.WORDS)).count();
    return WORDS_AND_THINKING_TOKENS + TRANSLATION_TOKENS * (int) languages;
  }

  /** The kinds that the reply has whole. It has none unless all of it is in the form asked for. */
  List<Rendering> read(String reply) {
    Map<String, String> sections =
        sections(UNPRINTABLE.matcher(reply.replace('\t', ' ')).replaceAll("").strip());
    return kinds.stream().flatMap(kind -> rendering(kind, sections).stream()).toList();
  }

  private List<String> headings() {
    List<String> headings = new ArrayList<>();
    for (String kind : kinds) {
      if (kind.equals(Rendering.WORDS)) {
        headings.add(kind);
        continue;
      }
      if (!part.title().isBlank()) {
        headings.add(kind + " title");
      }
      if (!part.body().isBlank()) {
        headings.add(kind + " body");
      }
    }
    return headings;
  }

  private Map<String, String> sections(String reply) {
    Matcher heading = HEADING.matcher(reply);
    if (!reply.endsWith(END) || !heading.lookingAt()) {
      return Map.of();
    }
    List<String> asked = headings();
    Map<String, String> sections = new HashMap<>();
    for (int end = reply.length() - END.length(); heading.start() < end; ) {
      String name = heading.group(1);
      int from = heading.end();
      boolean more = heading.find();
      String text = reply.substring(from, more ? heading.start() : end).strip();
      // An empty section that was not asked for, such as the body of a title, says nothing.
      if (text.contains("[[")
          || (!asked.contains(name) && !text.isEmpty())
          || sections.put(name, text) != null) {
        return Map.of();
      }
      if (!more) {
        break;
      }
    }
    return sections;
  }

  private Optional<Rendering> rendering(String kind, Map<String, String> sections) {
    if (kind.equals(Rendering.WORDS)) {
      return Optional.ofNullable(sections.get(kind))
          .filter(words -> !words.isEmpty())
          .map(words -> Rendering.words(Bytes.cut(words, MOST_WORDS_BYTES)));
    }
    String title = sections.getOrDefault(kind + " title", "");
    String body = sections.getOrDefault(kind + " body", "");
    if (!fits(title, part.title()) || !fits(body, part.body())) {
      return Optional.empty();
    }
    return Rendering.onLinesOf(part.title(), title)
        .map(lines -> new Rendering(kind, String.join("\n", lines), body));
  }

  /** No language needs eight letters for each of another's. */
  private static boolean fits(String translation, String source) {
    return translation.isBlank() == source.isBlank()
        && translation.length() <= 100 + 8 * source.length();
  }
}
