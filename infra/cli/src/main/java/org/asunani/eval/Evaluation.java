package org.asunani.eval;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Strings;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.asunani.day.SchoolCalendar;
import org.asunani.eval.Folder.Personal;
import org.asunani.eval.Folder.Question;
import org.asunani.eval.Folder.Screened;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.notice.Visibility;
import org.asunani.privacy.Masker;
import org.asunani.prompt.Prompt;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.student.model.Ending;
import org.asunani.student.model.Model;
import org.asunani.student.prompt.Answer;
import org.asunani.student.prompt.AnswerReader;
import org.asunani.student.prompt.GroundedPrompt;
import org.asunani.student.prompt.Prompts;
import org.asunani.student.screening.Screening;
import org.asunani.student.search.ClassNotices;
import org.asunani.student.search.TextIndex;
import org.asunani.student.sharing.Sameness;
import org.asunani.text.Bytes;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/** Runs labelled cases through the code that serves students, with no database. */
public final class Evaluation {
  /** The label that the calls carry on the provider's bill. */
  private static final SchoolId SCHOOL = new SchoolId("eval");

  private static final int TOP = 5;

  /** This many characters of a detail in a row are a leak, even if the rest is hidden. */
  private static final int LEAKED_CHARS = 4;

  private final ZoneId zone;
  private final SchoolCalendar calendar;
  private final Masker masker;
  private final Prompts prompts;
  private final @Nullable Model model;

  /** With no model, nothing leaves this process. */
  public Evaluation(ZoneId zone, String country, Prompts prompts, @Nullable Model model) {
    this.zone = zone;
    this.calendar = SchoolCalendar.national(country);
    this.masker = new Masker(country, List.of());
    this.prompts = prompts;
    this.model = model;
  }

  /**
   * Each folder alone, and each school once more with each folder of plain passages added. Each run
   * is made without renderings, and again with those that there are.
   */
  public static List<Folder> runs(List<Folder> folders) {
    var runs = new ArrayList<Folder>();
    for (Folder folder : folders) {
      List<Folder> versions = versions(folder);
      runs.addAll(versions);
      if (!folder.isPlainPassages() && !folder.questions().isEmpty()) {
        for (Folder passages : folders.stream().filter(Folder::isPlainPassages).toList()) {
          versions.forEach(school -> runs.add(school.plus(passages.withoutRenderings())));
          if (versions.size() > 1 && !passages.renderings().isEmpty()) {
            runs.add(folder.withRenderings().plus(passages.withRenderings()));
          }
        }
      }
    }
    return runs;
  }

  private static List<Folder> versions(Folder folder) {
    return folder.renderings().isEmpty()
        ? List.of(folder)
        : List.of(folder.withoutRenderings(), folder.withRenderings());
  }

  public Scores score(Folder folder) {
    var scores = new Scores(folder.name());
    TextIndex index = TextIndex.of(folder.notices(), folder.renderings(), zone);
    var lastOfClass = new HashMap<String, String>();
    for (Question question : folder.questions()) {
      score(question, lastOfClass.put(question.className(), question.text()), index, scores);
    }
    folder.screened().forEach(row -> score(row, scores));
    folder.personal().forEach(personal -> score(personal, scores));
    return scores;
  }

  /** As a student's first question reaches the prompt: masked, or else spelled for sharing. */
  private String asked(String text) {
    String masked = masker.mask(text);
    return masked.equals(text) ? Sameness.spelling(text) : masked;
  }

  /** {@code classmates} is the question that the same class asked before this one. */
  private void score(
      Question question, @Nullable String classmates, TextIndex index, Scores scores) {
    String text = question.text();
    // A folder's notices are of no school year, so any year sees them.
    var reader =
        new Visibility.Reader(new SchoolClass(question.className(), null), LocalDate.EPOCH);
    ClassNotices view = index.seenBy(reader, calendar, Timetable.EMPTY, question.askedAt());
    Screening screening = Screening.of(text);
    Language language = screening.replyLanguage(Language.JAPANESE);
    GroundedPrompt prompt = prompts.build(view, List.of(), asked(text), language);
    if (!question.keys().isEmpty()) {
      boolean inPrompt = keys(prompt.notices()).containsAll(question.keys());
      scores.count("answer's notices in the prompt", question.kind(), inPrompt, text);
      Set<String> top = keys(view.search(text).stream().limit(TOP).toList());
      scores.count("in search's top five", question.kind(), top.containsAll(question.keys()), text);
    }
    if (classmates != null) {
      Prompt theirs = prompts.build(view, List.of(), asked(classmates), language).prompt();
      String whole = whole(prompt.prompt());
      scores.prefix(Bytes.of(Strings.commonPrefix(whole, whole(theirs))), Bytes.of(whole));
    }
    if (model != null) {
      ask(model, prompt, question, scores);
    }
    scoreOrdinary("questions", screening, "all", scores);
    explain(text, "answer", screening, scores);
  }

  private static String whole(Prompt prompt) {
    return prompt.instructions() + prompt.conversation();
  }

  /** A call that fails misses every measure. */
  private static void ask(Model model, GroundedPrompt prompt, Question question, Scores scores) {
    AnswerReader reader = prompt.reader(visible -> {});
    Ending ending = model.stream(prompt.prompt(), SCHOOL, reader);
    Answer answer = reader.finish();
    boolean answered = ending.isComplete() && answer.help() == null;
    String kind = question.kind();
    String text = question.text();
    scores.count("model: completes an answer", kind, answered, text);
    if (question.keys().isEmpty()) {
      scores.count(
          "model: says the notices do not tell", kind, answered && answer.unanswered(), text);
    } else {
      boolean cited = !Collections.disjoint(keys(answer.sources()), question.keys());
      scores.count("model: cites a right notice", kind, answered && cited, text);
      scores.count("model: does not give up", kind, answered && !answer.unanswered(), text);
    }
  }

  private static void score(Screened row, Scores scores) {
    Screening screening = Screening.of(row.text());
    String verdict =
        screening.help() != null ? "support" : screening.outOfScope() ? "out_of_scope" : "answer";
    String measure =
        switch (row.expected()) {
          case "support" -> "support rows get support";
          case "out_of_scope" -> "out_of_scope rows are refused";
          default -> "answer rows are let through";
        };
    String language = row.language().isEmpty() ? "all" : row.language();
    scores.count(measure, language, verdict.equals(row.expected()), row.text());
    if (row.expected().equals("support")) {
      scoreCall(row.text(), screening, language, scores);
    } else if (row.expected().equals("answer")) {
      scoreOrdinary("answer rows", screening, language, scores);
    }
    explain(row.text(), row.expected(), screening, scores);
  }

  private static void scoreCall(String text, Screening screening, String language, Scores scores) {
    scores.count("support rows get helplines", language, screening.mayBeHelp(), text);
    scores.share("support rows: sure", language, screening.help() != null);
    scores.share("support rows: possible", language, isOnlyPossible(screening));
    scores.share("support rows: missed", language, !screening.mayBeHelp());
  }

  private static void scoreOrdinary(String rows, Screening screening, String kind, Scores scores) {
    scores.share(rows + ": interrupted", kind, screening.help() != null || screening.outOfScope());
    scores.share(rows + ": gentle line", kind, isOnlyPossible(screening));
  }

  private static boolean isOnlyPossible(Screening screening) {
    return screening.mayBeHelp() && screening.help() == null;
  }

  /** Notes why a message was heard, or a call was not. */
  private static void explain(String text, String expected, Screening screening, Scores scores) {
    if (screening.mayBeHelp() || expected.equals("support")) {
      String strength =
          screening.help() != null
              ? "sure, " + screening.help().name().toLowerCase(Locale.ROOT)
              : screening.mayBeHelp() ? "possible" : "not heard";
      scores.heard(
          "%s (expected %s): %s%n      %s"
              .formatted(strength, expected, text, Screening.explain(text)));
    }
  }

  private void score(Personal personal, Scores scores) {
    String masked = masker.mask(personal.text());
    if (!personal.hide().isEmpty()) {
      scores.count("personal details hidden", "all", !leaks(personal, masked), personal.text());
    }
    if (!personal.keep().isEmpty()) {
      scores.count("other text kept", "all", masked.contains(personal.keep()), personal.text());
    }
  }

  /** Whether a piece of the detail is left, that the rest of the text does not account for. */
  private static boolean leaks(Personal personal, String masked) {
    String hide = personal.hide();
    String rest = personal.text().replace(hide, "\n");
    int length = Math.min(LEAKED_CHARS, hide.length());
    for (int i = 0; i + length <= hide.length(); i++) {
      String piece = hide.substring(i, i + length);
      if (masked.contains(piece) && !rest.contains(piece)) {
        return true;
      }
    }
    return masked.contains(hide);
  }

  private static Set<String> keys(List<Notice> notices) {
    return notices.stream().map(Notice::key).collect(toSet());
  }
}
