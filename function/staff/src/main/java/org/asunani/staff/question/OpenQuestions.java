package org.asunani.staff.question;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.School;
import org.asunani.staff.write.Change;
import org.asunani.staff.write.Refusal;
import org.asunani.staff.write.Role;
import org.asunani.staff.write.Write;

/** The teachers' list: questions that the notices did not answer, and answers marked as wrong. */
public final class OpenQuestions {
  /** The newest are listed; older ones come up as those are dealt with. */
  public static final int MAX_LISTED = 300;

  private static final String OPEN = "(unanswered OR marked_wrong) AND NOT handled";

  /**
   * One masked question. It has the day but not the time, which could tell who asked.
   *
   * @param sourceKeys the notices that its answer used
   */
  public record Question(
      UUID id,
      String className,
      LocalDate day,
      String text,
      String answer,
      List<String> sourceKeys,
      boolean markedWrong) {}

  private OpenQuestions() {}

  /** Newest first. One past the school's retention is left out, though the sweep has yet to run. */
  public static List<Question> of(Tx tx, School school, Instant now) {
    return tx.list(
        """
        SELECT id, class_name, asked_at, question, answer, source_keys, marked_wrong FROM message
        WHERE school_id = ? AND %s AND asked_at > ? ORDER BY asked_at DESC, id LIMIT ?
        """
            .formatted(OPEN),
        row ->
            new Question(
                row.uuid("id"),
                row.text("class_name"),
                school.today(row.instant("asked_at")),
                row.text("question"),
                row.text("answer"),
                row.texts("source_keys"),
                row.bool("marked_wrong")),
        school.id(),
        now.minus(Duration.ofDays(school.retentionDays())),
        MAX_LISTED);
  }

  /** Takes them off the list. */
  public static Write<Integer> dismiss(SchoolId school, List<UUID> questions) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "question.dismissed",
        change -> {
          int dismissed = markHandled(change, questions);
          if (dismissed == 0) {
            throw Refusal.of(Refusal.Code.NOT_FOUND, "question.gone");
          }
          change.audit(Integer.toString(dismissed));
          return dismissed;
        });
  }

  /** The same write, which also takes the questions that it answers off the list. */
  public static <T> Write<T> answeredBy(Write<T> write, List<UUID> questions) {
    return new Write<>(
        write.role(),
        write.school(),
        write.action(),
        write.queued(),
        change -> {
          markHandled(change, questions);
          return write.work().apply(change);
        });
  }

  private static int markHandled(Change change, List<UUID> questions) {
    return change
        .tx()
        .update(
            "UPDATE message SET handled = true WHERE school_id = ? AND id = ANY (?) AND " + OPEN,
            change.school().id(),
            questions.toArray(UUID[]::new));
  }
}
