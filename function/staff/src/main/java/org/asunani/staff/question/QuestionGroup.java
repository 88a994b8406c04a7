package org.asunani.staff.question;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.asunani.staff.question.OpenQuestions.Question;

/** Questions that ask the same, newest first. One notice or one button takes them all off. */
public record QuestionGroup(List<Question> questions) {
  /** One wrong answer, the classes that were given it, and the notices that it used. */
  public record Answer(String text, List<String> classNames, List<String> sourceKeys) {}

  /**
   * The classes take turns, each with its most asked first, so that one class's many questions do
   * not bury another's. Wrong answers and missing ones are never in one group.
   */
  public static List<QuestionGroup> of(List<Question> questions) {
    return inTurns(
        Multimaps.index(questions, QuestionKey::of).asMap().values().stream()
            .map(group -> new QuestionGroup(newestFirst(group)))
            .sorted(comparingInt(group -> -group.questions().size()))
            .toList());
  }

  /** Those of one class or, if its name is empty, of all. */
  public static List<QuestionGroup> askedIn(String className, List<Question> questions) {
    return of(
        questions.stream()
            .filter(it -> className.isEmpty() || it.className().equals(className))
            .toList());
  }

  private static List<Question> newestFirst(Collection<Question> questions) {
    return questions.stream().sorted(comparing(Question::day).reversed()).toList();
  }

  /** A group that several classes share takes the earliest turn that any of them has left. */
  private static List<QuestionGroup> inTurns(List<QuestionGroup> groups) {
    Multiset<String> taken = HashMultiset.create();
    ListMultimap<Integer, QuestionGroup> turns =
        MultimapBuilder.treeKeys().arrayListValues().build();
    for (QuestionGroup group : groups) {
      turns.put(group.classNames().stream().mapToInt(taken::count).min().orElseThrow(), group);
      taken.addAll(group.classNames());
    }
    return List.copyOf(turns.values());
  }

  public Question latest() {
    return questions.get(0);
  }

  public List<UUID> ids() {
    return questions.stream().map(Question::id).toList();
  }

  public List<String> wordings() {
    return questions.stream().map(Question::text).distinct().toList();
  }

  public List<String> classNames() {
    return questions.stream().map(Question::className).distinct().sorted().toList();
  }

  /** Each different answer among them. */
  public List<Answer> answers() {
    return Multimaps.index(questions, Question::answer).asMap().entrySet().stream()
        .map(
            same ->
                new Answer(
                    same.getKey(),
                    new QuestionGroup(List.copyOf(same.getValue())).classNames(),
                    same.getValue().stream()
                        .flatMap(q -> q.sourceKeys().stream())
                        .distinct()
                        .toList()))
        .toList();
  }
}
