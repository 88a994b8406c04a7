package org.asunani.faults;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.asunani.faults.Question.Leaves;

/** The questions of a run. */
final class Students {
  /** This many questions in a row are one school's, so that they race on all the instances. */
  private static final int BURST = 6;

  private final Rig rig;
  private final Board board;
  private final long seed;
  private final AtomicInteger numbers = new AtomicInteger();
  private final Map<Integer, Question> asked = new ConcurrentHashMap<>();
  private final Map<Instance.Life, Instant> latestAnswered = new ConcurrentHashMap<>();
  private final AtomicInteger left = new AtomicInteger();
  private final AtomicInteger spared = new AtomicInteger();
  private volatile boolean restless;

  Students(Rig rig, Board board, long seed) {
    this.rig = rig;
    this.board = board;
    this.seed = seed;
  }

  /** Asks the run's next question. A device moves between classes, and must carry nothing over. */
  void askNext(String device) throws InterruptedException {
    int number = numbers.incrementAndGet();

    var random = new SplittableRandom(seed + number);
    int school = new SplittableRandom(seed - number / BURST).nextInt(board.schools().size());
    List<Instance.Life> serving =
        rig.instances().stream().map(Instance::life).filter(Instance.Life::serving).toList();
    Leaves leaves =
        random.nextInt(100) < (restless ? 80 : 2)
            ? (random.nextBoolean() ? Leaves.AT_ONCE : Leaves.AFTER_FIRST_WORD)
            : Leaves.NEVER;
    Board.Classroom classroom = board.classroom(school, random.nextInt(2));
    Question question =
        ask(number, classroom, device, serving.get(number % serving.size()), leaves);
    if (!question.outcome().equals(Question.DONE)) {
      Thread.sleep(100);
    }
  }

  Question ask(Board.Classroom classroom, Instance instance) {
    return ask(numbers.incrementAndGet(), classroom, "probe", instance.life(), Leaves.NEVER);
  }

  private Question ask(
      int number, Board.Classroom classroom, String device, Instance.Life life, Leaves leaves) {
    Question question = Question.ask(number, classroom, device, life, leaves);
    asked.put(number, question);
    switch (question.outcome()) {
      case Question.DONE -> latestAnswered.put(life, question.sentAt());
      case Question.LEFT -> left.incrementAndGet();
      case Question.SPARED -> spared.incrementAndGet();
      case "spend_limit_reached" -> board.ranOut(classroom.school());
      default -> {}
    }
    return question;
  }

  /** Whether most of them walk away from their answers. */
  void restless(boolean restless) {
    this.restless = restless;
  }

  int howManyLeft() {
    return left.get();
  }

  int howManySpared() {
    return spared.get();
  }

  boolean answeredSince(Instance instance, Instant since) {
    return latestAnswered.getOrDefault(instance.life(), Instant.MIN).isAfter(since);
  }

  Map<Integer, Question> asked() {
    return asked;
  }
}
