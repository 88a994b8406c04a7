package org.asunani.student.prompt;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.asunani.config.Setting;
import org.asunani.config.SetupException;
import org.asunani.notice.Notice;
import org.asunani.prompt.Markers;
import org.asunani.prompt.Prompt;
import org.asunani.prompt.Prompt.Turn;
import org.asunani.student.dates.AskedDays;
import org.asunani.student.search.ClassNotices;
import org.asunani.student.search.Selection;
import org.asunani.student.search.Selection.Excerpt;
import org.asunani.text.Bundled;
import org.asunani.text.Bytes;
import org.asunani.text.Language;

/**
 * Builds prompts that never pass a size in bytes. The money held for a question rests on that size,
 * since a token is at least one byte.
 *
 * <p>What a class's prompts have in common comes first, so that a provider's prefix cache can
 * apply.
 */
public final class Prompts {
  /** For the tokens that a provider adds around each message, and once more around them all. */
  private static final int FRAMING_BYTES = 32;

  /** 500 code points of four bytes. Only masking can make a question longer; it is then cut. */
  private static final int MAX_QUESTION_BYTES = 2000;

  private static final int MAX_CLASS_NAME_BYTES = 60;
  private static final int MAX_CONTEXT_BYTES = 300;
  private static final int MAX_ASKED_DAYS_BYTES = 100;
  private static final int MAX_LISTED_DAYS = 4;
  private static final int MAX_EARLIER_TEXT_BYTES = 600;

  /** The line that names this many is no longer than {@link Markers#NO_MATCH}. */
  private static final int MAX_BEST = 5;

  /** Earlier turns get at most one part in this many of the room that notices could have. */
  private static final int HISTORY_SHARE = 5;

  private static final String NO_TIME = "(hour unknown: if it matters, list the times)";

  private static final String INSTRUCTIONS = Bundled.text("prompt/instructions.txt");
  private static final int FIXED_BYTES =
      bytes(new Prompt(INSTRUCTIONS, List.of(), Markers.NO_MATCH + Markers.QUESTION))
          + MAX_ASKED_DAYS_BYTES;

  private final int maxBytes;

  public Prompts(int maxBytes) {
    int least = FIXED_BYTES + MAX_CONTEXT_BYTES + MAX_QUESTION_BYTES;
    if (maxBytes < least) {
      throw new SetupException(
          "%s is %d, but must be at least %d to hold the instructions and a longest question."
              .formatted(Setting.ASUNANI_MAX_PROMPT_BYTES, maxBytes, least));
    }
    this.maxBytes = maxBytes;
  }

  /** The size that the cap bounds: all text in UTF-8, and the allowance for framing. */
  public static int bytes(Prompt prompt) {
    return Bytes.of(prompt.instructions())
        + Bytes.of(prompt.message())
        + 3 * FRAMING_BYTES
        + prompt.history().stream().mapToInt(Prompts::bytes).sum();
  }

  private static int bytes(Turn turn) {
    return Bytes.of(turn.question()) + Bytes.of(turn.answer()) + 2 * FRAMING_BYTES;
  }

  /**
   * Builds the prompt for one question.
   *
   * @param history oldest first; the oldest turns are left out where they take too much room
   */
  public GroundedPrompt build(
      ClassNotices view, List<Turn> history, String maskedQuestion, Language pageLanguage) {
    String time = view.now().toLocalTime().truncatedTo(ChronoUnit.MINUTES).toString();
    return build(view, history, maskedQuestion, context(view, time, pageLanguage));
  }

  /**
   * For an answer that classmates may get later. The model is not told the hour, so however and in
   * whatever language it is asked, its answer cannot rest on that.
   */
  public GroundedPrompt buildShared(ClassNotices view, String question, Language pageLanguage) {
    String time = AskedDays.isNight(view.now()) ? "after midnight " + NO_TIME : NO_TIME;
    return build(view, List.of(), question, context(view, time, pageLanguage));
  }

  private GroundedPrompt build(
      ClassNotices view, List<Turn> history, String maskedQuestion, String context) {
    String question = asData(maskedQuestion, MAX_QUESTION_BYTES);
    String schoolClass =
        "[[class]] " + asData(view.schoolClass().name(), MAX_CLASS_NAME_BYTES) + "\n";
    int room = maxBytes - FIXED_BYTES - Bytes.of(schoolClass + context + question);
    List<Turn> turns = latest(history, room / HISTORY_SHARE);
    for (Turn turn : turns) {
      room -= bytes(turn);
    }
    room -= turns.isEmpty() ? 0 : Markers.QUESTION.length();
    Selection selection = view.select(question, history, Headings.space(room));

    Map<String, Integer> places = view.usualOrder(Headings.space(maxBytes - FIXED_BYTES));
    var usual = new ArrayList<Excerpt>();
    var particular = new ArrayList<Excerpt>();
    for (Excerpt excerpt : selection.excerpts()) {
      boolean whole = excerpt.text().equals(excerpt.notice().body());
      (whole && places.containsKey(excerpt.notice().key()) ? usual : particular).add(excerpt);
    }
    usual.sort(Comparator.comparingInt(excerpt -> places.getOrDefault(excerpt.notice().key(), 0)));
    List<Excerpt> all = Stream.concat(usual.stream(), particular.stream()).toList();
    List<Notice> best =
        notices(selection.excerpts().subList(0, Math.min(selection.matches(), MAX_BEST)));
    var headings = new Headings(all);

    var message = new StringBuilder(Math.min(maxBytes, 1 << 14) / 2).append(schoolClass);
    headings.write(usual, message);
    if (!turns.isEmpty()) {
      // Earlier turns are messages of their own, so the first of them carries what is common.
      Turn first = turns.get(0);
      turns.set(0, new Turn(message + Markers.QUESTION + first.question(), first.answer()));
      message.setLength(0);
    }
    headings.write(particular, message);
    message.append(context).append(askedDays(selection.days())).append(headings.matches(best));
    message.append(Markers.QUESTION).append(question);
    return new GroundedPrompt(
        new Prompt(INSTRUCTIONS, List.copyOf(turns), message.toString()), notices(all), best);
  }

  private static List<Notice> notices(List<Excerpt> excerpts) {
    return excerpts.stream().map(Excerpt::notice).toList();
  }

  private static String context(ClassNotices view, String time, Language pageLanguage) {
    String language =
        switch (pageLanguage) {
          case JAPANESE -> "Japanese";
          case EASY_JAPANESE -> "easy Japanese (write Japanese in short sentences with few kanji)";
          case ENGLISH -> "English";
          case PORTUGUESE -> "Portuguese";
          case VIETNAMESE -> "Vietnamese";
          case CHINESE -> "Chinese";
        };
    return "[[now]] "
        + Headings.day(view.today())
        + " "
        + time
        + "\n[[next school day, unless a notice differs]] "
        + view.nextSchoolDay().map(Headings::day).orElse("unknown")
        + "\n[[page language]] "
        + language
        + "\n";
  }

  private static String askedDays(List<LocalDate> days) {
    if (days.isEmpty()) {
      return "";
    }
    List<LocalDate> sorted = days.stream().sorted().toList();
    String listed =
        days.size() <= MAX_LISTED_DAYS
            ? String.join(" or ", days.stream().map(Headings::day).toList())
            : Headings.day(sorted.get(0)) + " to " + Headings.day(sorted.get(sorted.size() - 1));
    return "[[asked about]] " + listed + "\n";
  }

  private static List<Turn> latest(List<Turn> history, int room) {
    var turns = new ArrayList<Turn>();
    int left = room;
    for (int i = history.size() - 1; i >= 0; i--) {
      var turn =
          new Turn(
              asData(history.get(i).question(), MAX_EARLIER_TEXT_BYTES),
              asData(history.get(i).answer(), MAX_EARLIER_TEXT_BYTES));
      left -= bytes(turn);
      if (left < 0) {
        break;
      }
      turns.add(0, turn);
    }
    return turns;
  }

  private static String asData(String text, int maxBytes) {
    return Markers.defuse(Bytes.cut(text, maxBytes));
  }
}
