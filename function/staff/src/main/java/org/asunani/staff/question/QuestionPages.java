package org.asunani.staff.question;

import static java.util.stream.Collectors.joining;
import static org.asunani.staff.base.write.Role.TEACHER;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;

/** The teachers' list of questions. A question's words never travel in an address: its id does. */
public final class QuestionPages {
  private QuestionPages() {}

  public static List<Route> routes() {
    String base = "/schools/{school}/questions";
    return List.of(
        Route.get(base, TEACHER, QuestionPages::list).inMenu("question.questions"),
        Route.post(base + "/dismiss", TEACHER, QuestionPages::dismiss, QuestionPages::list));
  }

  /** The group that holds the question that the query names, while it is on the list. */
  public static Optional<QuestionGroup> askedGroup(Visit v) {
    if (v.query().text("question").isEmpty()) {
      return Optional.empty();
    }
    UUID question = v.query().id("question");
    return v.read(tx -> OpenQuestions.classOf(tx, v.school(), question, v.now())).stream()
        .flatMap(className -> groups(v, className).stream())
        .filter(group -> group.ids().contains(question))
        .findFirst();
  }

  /** The value of the field "questions". One asked after the page was shown stays on the list. */
  public static String field(QuestionGroup group) {
    return group.ids().stream().map(UUID::toString).collect(joining(","));
  }

  public static String field(List<QuestionGroup> groups) {
    return groups.stream().map(QuestionPages::field).collect(joining(","));
  }

  public static List<UUID> posted(Visit v) {
    return v.form().ids("questions", ',');
  }

  /** The whole school's, or those of the class in the query. */
  private static PageResponse list(Visit v) {
    String only = v.forClass();
    List<QuestionGroup> groups = groups(v, only);
    List<String> keys =
        groups.stream()
            .flatMap(g -> g.questions().stream())
            .flatMap(q -> q.sourceKeys().stream())
            .toList();
    return v.readPage(
        "question/list.jte",
        tx ->
            Map.of(
                "only",
                only,
                "groups",
                groups,
                "waiting",
                OpenQuestions.countByClass(tx, v.school(), v.now()),
                "sources",
                OpenQuestions.sourceTitles(tx, v.school().id(), keys)));
  }

  private static PageResponse dismiss(Visit v) {
    int dismissed = v.write(OpenQuestions.dismiss(v.school().id(), posted(v)));
    return v.done(v.classHref("questions"), "question.done", dismissed);
  }

  private static List<QuestionGroup> groups(Visit v, String focus) {
    return QuestionGroup.askedIn(
        v.forClass(), v.read(tx -> OpenQuestions.of(tx, v.school(), focus, v.now())));
  }
}
