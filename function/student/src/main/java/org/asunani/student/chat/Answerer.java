package org.asunani.student.chat;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.asunani.db.Tx;
import org.asunani.prompt.Prompt;
import org.asunani.student.classroom.Classroom;
import org.asunani.student.classroom.Classrooms;
import org.asunani.student.classroom.IndexLayer;
import org.asunani.student.model.Ending;
import org.asunani.student.model.Model;
import org.asunani.student.prompt.Answer;
import org.asunani.student.prompt.AnswerReader;
import org.asunani.student.prompt.Prompts;
import org.asunani.student.quota.Charge;
import org.asunani.student.quota.Hold;
import org.asunani.student.quota.Verdict;
import org.asunani.student.reply.Done;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.Reason;
import org.asunani.student.reply.RefusalTexts;
import org.asunani.student.reply.Reply;

/** Steps 4 and 5 of a question. No other code calls the model for one, and this needs a hold. */
public record Answerer(Classrooms classrooms, Prompts prompts, Model model) {

  /**
   * Writes nothing and locks no row. It stops a question whose link was revoked while it waited.
   */
  public ReadResult read(Tx tx, Question question, Verdict.Admitted admitted) {
    Hold hold = admitted.hold();
    // Use admission's followsUp. A second read could add private history to an answer that
    // classmates get.
    Supplier<List<SavedAnswers.Earlier>> earlier =
        admitted.followsUp() ? SavedAnswers.lastTurns(tx, question, hold.askedAt()) : List::of;
    String view = admitted.shareable() == null ? null : admitted.shareable().view();
    return classrooms
        .open(tx, question.link(), view, IndexLayer.SEARCH, hold.askedAt())
        .map(classroom -> buildPrompt(question, admitted, classroom, earlier.get()))
        .orElseGet(() -> new ReadResult.Stopped(ErrorReply.of(Reason.LINK_GONE)));
  }

  private ReadResult buildPrompt(
      Question question,
      Verdict.Admitted admitted,
      Classroom classroom,
      List<SavedAnswers.Earlier> earlier) {
    // An earlier answer would otherwise bring a withdrawn notice back into the prompt.
    List<Prompt.Turn> history =
        earlier.stream()
            .filter(
                turn ->
                    turn.sourceKeys().stream()
                        .allMatch(key -> classroom.notices().find(key).isPresent()))
            .map(SavedAnswers.Earlier::turn)
            .toList();
    Verdict.Shareable shareable = admitted.shareable();
    boolean foundClean =
        shareable != null && shareable.candidate().masking().masker().equals(classroom.masker());
    String masked = foundClean ? question.text() : classroom.masker().mask(question.text());
    // How one student typed it must not shape the answer that their classmates get.
    String asked =
        shareable != null && masked.equals(question.text())
            ? shareable.candidate().spelling()
            : masked;
    return new ReadResult.Ready(
        question,
        masked,
        shareable == null
            ? prompts.build(classroom.notices(), history, asked, question.language())
            : prompts.buildShared(classroom.notices(), asked, question.language()));
  }

  /** Needs no database, and never throws: there is always a hold to settle. */
  Outcome stream(
      ReadResult read, Hold hold, Breaker.Check check, Consumer<String> show, QuestionLog log) {
    if (read instanceof ReadResult.Stopped stopped) {
      return new Outcome(stopped.refusal(), Charge.NOTHING, null, null);
    }
    try {
      return call((ReadResult.Ready) read, hold, check, show, log);
    } catch (RuntimeException e) {
      log.failure(e);
      return new Outcome(ErrorReply.of(Reason.INTERNAL), Charge.THE_HOLD, null, null);
    }
  }

  private Outcome call(
      ReadResult.Ready ready,
      Hold hold,
      Breaker.Check check,
      Consumer<String> show,
      QuestionLog log) {
    Question question = ready.question();
    AnswerReader reader = ready.prompt().reader(show);
    Ending ending =
        model.stream(
            ready.prompt().prompt(),
            hold.school(),
            question.link().id(),
            text -> {
              check.textArrived();
              reader.accept(StorableText.of(text));
            });
    check.callEnded(ending);

    Answer answer = reader.finish();
    if (answer.unanswered() && answer.text().isBlank() && answer.help() == null) {
      // The model gave the marker alone. The question must still reach the teachers' list.
      String text = RefusalTexts.of("not_in_notices", question.language());
      answer = new Answer(text, List.of(), true, null);
      show.accept(text);
    }
    Reply reply = replyTo(ending, answer, hold, log);
    // What may be a call for help leaves no text.
    boolean kept = reply instanceof Done && answer.help() == null && !question.mayBeHelp();
    return new Outcome(
        reply,
        check.modelIsDown() ? Charge.inAnOutage(ending) : Charge.after(ending),
        kept ? new SavedAnswers.Answered(question, ready.maskedText(), answer) : null,
        answer.help());
  }

  private static Reply replyTo(Ending ending, Answer said, Hold hold, QuestionLog log) {
    if (!(ending instanceof Ending.Finished finished)) {
      log.warn(ending.cause());
      return ending.blame() == Ending.Blame.THROTTLE
          ? Breaker.THROTTLED
          : ErrorReply.of(Reason.MODEL_FAILED);
    }
    Ending.Stop stop = finished.stop();
    if (stop == Ending.Stop.BLOCKED) {
      return ErrorReply.of(Reason.BLOCKED);
    } else if (stop == Ending.Stop.FAILED || (said.text().isBlank() && said.help() == null)) {
      log.warn("the model stopped with no usable text: " + stop);
      return ErrorReply.of(Reason.MODEL_FAILED);
    }
    List<Done.Source> sources =
        said.sources().stream().map(used -> new Done.Source(used.key(), used.title())).toList();
    return new Done(hold.id(), sources, stop == Ending.Stop.OUTPUT_CAP, said.unanswered());
  }
}
