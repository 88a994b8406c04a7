package org.asunani.student.chat;

import com.google.common.collect.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.prompt.Prompt;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.prompt.Answer;
import org.asunani.student.quota.Asker;
import org.asunani.student.quota.Hold;
import org.asunani.student.quota.Verdict;
import org.asunani.student.reply.Done;
import org.jspecify.annotations.Nullable;

/** Answered questions, as they are stored. */
public final class SavedAnswers {
  private static final Duration FOLLOW_UPS_LAPSE = Duration.ofMinutes(15);
  private static final int TURNS_REMEMBERED = 3;

  /** An earlier turn, and the keys of the notices that its answer used. */
  record Earlier(Prompt.Turn turn, List<String> sourceKeys) {}

  /** What is stored of one question. */
  record Answered(Question question, String maskedText, Answer answer) {}

  private SavedAnswers() {}

  static Asker asker(Question question, Instant now) {
    return new Asker(
        question.link().id(), question.device(), question.thread(), now.minus(FOLLOW_UPS_LAPSE));
  }

  /** Oldest first. */
  static Supplier<List<Earlier>> lastTurns(Tx tx, Question question, Instant now) {
    var newestFirst =
        tx.later(
            """
            SELECT question, answer, source_keys FROM message
            WHERE school_id = ? AND thread = ? AND asked_at > ?
            ORDER BY asked_at DESC LIMIT ?
            """,
            row ->
                new Earlier(
                    new Prompt.Turn(row.text("question"), row.text("answer")),
                    row.texts("source_keys")),
            question.link().school(),
            question.thread(),
            now.minus(FOLLOW_UPS_LAPSE),
            TURNS_REMEMBERED);
    return () -> Lists.reverse(newestFirst.get());
  }

  /**
   * While it streamed, its class may have been renamed, or the new year may have ended its link and
   * cleared the teachers' list. Both hold the gate, as the caller does, so the link says which.
   *
   * <p>Only the commit that saves the message offers it to classmates. A repeat would bring back an
   * answer that one of them has since marked wrong.
   */
  static void save(
      Tx tx, Hold hold, Answered answered, Verdict.@Nullable Shareable shareable, Instant now) {
    Question question = answered.question();
    Answer answer = answered.answer();
    tx.enqueue(
        """
        WITH saved AS (
          INSERT INTO message (school_id, id, class_name, thread, asked_at, question, answer,
                               source_keys, unanswered, handled)
          SELECT school_id, ?, class_name, ?, ?, ?, ?, ?, ?, revoked_at IS NOT NULL
          FROM class_link WHERE school_id = ? AND id = ? ON CONFLICT DO NOTHING
          RETURNING school_id, id)
        SELECT share_answer(school_id, id, ?, ?, ?, ?) FROM saved WHERE ?
        """,
        hold.id(),
        question.thread(),
        hold.askedAt(),
        answered.maskedText(),
        answer.text(),
        answer.sources().stream().map(Notice::key).toArray(String[]::new),
        answer.unanswered(),
        question.link().school(),
        question.link().id(),
        shareable == null ? null : shareable.view(),
        shareable == null ? null : shareable.candidate().key(),
        answer.sources().stream().map(Notice::title).toArray(String[]::new),
        now,
        shareable != null);
  }

  /** Saves a follower's own message. Nothing in their question was to be masked. */
  static Done saveFollowed(Tx tx, Question question, Verdict.Following following, Done first) {
    tx.enqueue(
        "SELECT keep_followed_answer(?, ?, ?, ?, ?, ?, ?)",
        question.link().school(),
        question.link().id(),
        first.messageId(),
        following.messageId(),
        question.thread(),
        question.text(),
        following.askedAt());
    return first.withId(following.messageId());
  }

  /**
   * Queues the mark, which locks the gate and so must leave with the commit. The result is false if
   * the class has no such message. Only whoever asked knows a message's random id.
   */
  public static BooleanSupplier markWrong(Tx tx, ClassLink link, UUID id) {
    var rows =
        tx.later(
            "SELECT mark_wrong(?, ?, ?) AS found",
            row -> row.bool("found"),
            link.school(),
            link.id(),
            id);
    return () -> rows.get().get(0);
  }
}
