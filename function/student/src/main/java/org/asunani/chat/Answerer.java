package org.asunani.chat;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.asunani.classroom.Classroom;
import org.asunani.classroom.Classrooms;
import org.asunani.db.Tx;
import org.asunani.help.HelpCategory;
import org.asunani.model.Ending;
import org.asunani.model.Model;
import org.asunani.model.Prompt;
import org.asunani.money.Money;
import org.asunani.page.RefusalTexts;
import org.asunani.prompt.Answer;
import org.asunani.prompt.AnswerReader;
import org.asunani.prompt.GroundedPrompt;
import org.asunani.prompt.Prompts;
import org.asunani.quota.Charge;
import org.asunani.quota.Hold;
import org.asunani.quota.Quota;
import org.asunani.reply.Done;
import org.asunani.reply.EventStream;
import org.asunani.reply.Reason;
import org.asunani.reply.Refusal;
import org.asunani.reply.Reply;
import org.jspecify.annotations.Nullable;

/** Answers admitted questions. It is the only caller of the model, and it asks for a hold. */
public final class Answerer {
  private final Classrooms classrooms;
  private final Prompts prompts;
  private final Model model;
  private final Clock clock;

  public Answerer(Classrooms classrooms, Prompts prompts, Model model, Clock clock) {
    this.classrooms = classrooms;
    this.prompts = prompts;
    this.model = model;
    this.clock = clock;
  }

  public Attempt attempt(
      Question question, Hold hold, Instant askedAt, EventStream events, QuestionLog log) {
    return new Attempt(question, hold, askedAt, events, log);
  }

  private record Grounded(String maskedQuestion, GroundedPrompt prompt) {}

  /**
   * One question's three steps: {@link #read}, {@link #stream} and {@link #write}. Wherever they
   * break off, {@link #charge} is what the hold should be settled for.
   */
  public final class Attempt {
    private final Question question;
    private final Hold hold;
    private final Instant askedAt;
    private final EventStream events;
    private final QuestionLog log;

    private @Nullable Grounded grounded;
    private @Nullable Answer answer;
    private @Nullable Reply reply;
    private Charge charge = Charge.NOTHING;
    private Supplier<Optional<Money>> cost = Optional::empty;
    private boolean wordSent;

    private Attempt(
        Question question, Hold hold, Instant askedAt, EventStream events, QuestionLog log) {
      this.question = question;
      this.hold = hold;
      this.askedAt = askedAt;
      this.events = events;
      this.log = log;
      log.charge(charge);
    }

    /** Writes nothing and locks no row. Finds nothing if the link was revoked since admission. */
    public void read(Tx tx) {
      var earlier = Messages.lastTurns(tx, question, askedAt);
      grounded =
          classrooms
              .open(tx, question.link(), askedAt)
              .map(classroom -> ground(classroom, earlier.get()))
              .orElse(null);
    }

    private Grounded ground(Classroom classroom, List<Messages.Earlier> earlier) {
      // An earlier answer would otherwise bring a withdrawn notice back into the prompt.
      List<Prompt.Turn> history =
          earlier.stream()
              .filter(
                  turn ->
                      turn.sourceKeys().stream()
                          .allMatch(key -> classroom.notices().find(key).isPresent()))
              .map(Messages.Earlier::turn)
              .toList();
      String masked = classroom.masker().mask(question.text());
      return new Grounded(
          masked, prompts.build(classroom.notices(), history, masked, question.language()));
    }

    /** Needs no database. */
    public void stream() {
      if (grounded == null) {
        reply = Refusal.of(Reason.LINK_GONE);
        return;
      }
      AnswerReader reader = grounded.prompt().reader(this::send);
      charge(Charge.THE_HOLD);
      Ending ending =
          model.stream(
              grounded.prompt().prompt(),
              hold.school(),
              text -> reader.accept(StorableText.of(text)));
      charge(Charge.after(ending));
      answer = reader.finish();
      if (answer.unanswered() && answer.text().isBlank() && answer.help() == null) {
        // The model gave the marker alone. The question must still reach the teachers' list.
        answer =
            new Answer(
                RefusalTexts.of("not_in_notices", question.language()), List.of(), true, null);
        send(answer.text());
      }
      reply = replyTo(ending, answer);
    }

    private void send(String text) {
      if (text.isEmpty()) {
        return;
      }
      events.delta(text);
      if (!wordSent) {
        wordSent = true;
        log.firstWord();
      }
    }

    private Reply replyTo(Ending ending, Answer said) {
      if (ending instanceof Ending.Rejected rejected) {
        return modelFailed(rejected.cause());
      } else if (ending instanceof Ending.Unknown unknown) {
        return modelFailed(unknown.cause());
      }
      Ending.Stop stop = ((Ending.Finished) ending).stop();
      if (stop == Ending.Stop.BLOCKED) {
        return Refusal.of(Reason.BLOCKED);
      } else if (stop == Ending.Stop.FAILED || (said.text().isBlank() && said.help() == null)) {
        return modelFailed("the model stopped with no usable text: " + stop);
      }
      return new Done(hold.id(), said.sources(), stop == Ending.Stop.OUTPUT_CAP, said.unanswered());
    }

    private Refusal modelFailed(String cause) {
      log.trouble(cause);
      return Refusal.of(Reason.MODEL_FAILED);
    }

    /**
     * Settles first: the school's lock comes before any write. A call for help leaves no text. To
     * commit it twice is harmless.
     */
    public void write(Tx tx) {
      settle(tx);
      if (reply instanceof Done && grounded != null && answer != null && answer.help() == null) {
        Messages.save(tx, hold.id(), question, grounded.maskedQuestion(), answer, askedAt);
      }
    }

    public void settle(Tx tx) {
      cost = Quota.settle(tx, hold, charge, clock.instant());
    }

    /** The reply, once {@link #write} has committed. */
    public Reply committed() {
      cost.get().ifPresent(log::cost);
      return reply == null ? brokenOff() : reply;
    }

    /** The reply when a step failed. */
    public Refusal brokenOff() {
      return charge.equals(Charge.NOTHING) ? Refusal.UNAVAILABLE : Refusal.of(Reason.INTERNAL);
    }

    private void charge(Charge known) {
      charge = known;
      log.charge(known);
    }

    public Charge charge() {
      return charge;
    }

    public Hold hold() {
      return hold;
    }

    /** What the model heard as a call for help, however its stream then ended. */
    public Optional<HelpCategory> help() {
      return Optional.ofNullable(answer).map(Answer::help);
    }
  }
}
