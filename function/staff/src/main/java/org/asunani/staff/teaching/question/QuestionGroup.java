package org.asunani.staff.teaching.question;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.asunani.staff.shared.file.FileText;
import org.asunani.staff.teaching.question.OpenQuestions.Question;

/**
 * Questions in much the same words, newest first. The likeness is only of spelling, so a page shows
 * every wording in a group.
 */
public record QuestionGroup(List<Question> questions) {
  /** The share of their pairs of letters that two questions must have in common. */
  private static final double ALIKE = 0.6;

  private record Gathering(Set<String> pairs, List<Question> questions) {}

  /**
   * The classes take turns, each with its most asked first, so that one class's many questions do
   * not bury another's. Wrong answers and missing ones are never in one group.
   */
  public static List<QuestionGroup> of(List<Question> questions) {
    List<Gathering> groups = new ArrayList<>();
    for (Question question : questions) {
      Set<String> pairs = pairs(question.text());
      groups.stream()
          .filter(group -> group.questions().get(0).markedWrong() == question.markedWrong())
          .filter(group -> alike(group.pairs(), pairs))
          .findFirst()
          .ifPresentOrElse(
              group -> group.questions().add(question),
              () -> groups.add(new Gathering(pairs, new ArrayList<>(List.of(question)))));
    }
    return inTurns(
        groups.stream()
            .map(group -> new QuestionGroup(newestFirst(group.questions())))
            .sorted(comparingInt(group -> -group.questions().size()))
            .toList());
  }

  private static List<Question> newestFirst(List<Question> questions) {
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

  private static boolean alike(Set<String> a, Set<String> b) {
    return 2 * Sets.intersection(a, b).size() >= ALIKE * (a.size() + b.size());
  }

  private static Set<String> pairs(String text) {
    int[] letters = FileText.plain(text).codePoints().filter(Character::isLetterOrDigit).toArray();
    return letters.length < 2
        ? Set.of(text)
        : IntStream.range(1, letters.length)
            .mapToObj(i -> new String(letters, i - 1, 2))
            .collect(toSet());
  }
}
