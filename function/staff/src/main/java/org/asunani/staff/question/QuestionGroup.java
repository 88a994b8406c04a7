package org.asunani.staff.question;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.asunani.staff.question.OpenQuestions.Question;
import org.asunani.staff.table.FileText;

/**
 * Questions in much the same words, newest first. The likeness is only of spelling, so a page shows
 * every wording in a group.
 */
public record QuestionGroup(List<Question> questions) {
  /** The share of their pairs of letters that two questions must have in common. */
  private static final double ALIKE = 0.6;

  private record Gathering(Set<String> pairs, List<Question> questions) {}

  /** The most asked first. Wrong answers and missing ones are never in one group. */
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
    return groups.stream()
        .map(group -> new QuestionGroup(List.copyOf(group.questions())))
        .sorted(comparingInt(group -> -group.questions().size()))
        .toList();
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
