package org.asunani.student.model;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.asunani.prompt.Prompt;
import org.asunani.school.SchoolId;
import org.asunani.student.model.Client.Attempt;
import org.asunani.student.model.Ending.Blame;
import org.jspecify.annotations.Nullable;

/**
 * A language model that streams its answer and reports what it cost. Whatever the provider, a call
 * has one deadline, few retries and one billable request, and its text has no reasoning.
 */
public final class Model implements AutoCloseable {
  /** A chunk of its own, which says that the text before it has turned out to be reasoning. */
  public static final String THAT_WAS_REASONING = "</think>";

  private static final int MAX_RETRIES = 2;
  private static final long FIRST_BACKOFF_MILLIS = 200;
  private static final String SHUTDOWN = "the instance is shutting down";

  /** One student can have the model print a closing tag, so it takes several classes to tell. */
  private static final int LINKS_TO_EXPECT_UNOPENED = 3;

  private final Client client;
  private final ModelSettings settings;
  private final Set<RunningCall> running = ConcurrentHashMap.newKeySet();

  /** Only two calls at once retry after a throttle, so that retries do not add to a lasting one. */
  private final Semaphore throttledRetries = new Semaphore(2);

  /** The links of the latest answers in a row whose reasoning had no opening tag. */
  private final Set<UUID> unopenedFor = ConcurrentHashMap.newKeySet();

  private volatile boolean stopped;

  Model(Client client, ModelSettings settings) {
    this.client = client;
    this.settings = settings;
  }

  /** For a call that is no student's. */
  public Ending stream(Prompt prompt, SchoolId school, Consumer<String> text) {
    return call(prompt, school, null, text);
  }

  /**
   * Makes one billable call, and hands its answer to {@code text} on the calling thread. A fault of
   * the provider is an {@link Ending}, never an exception. Returns within the model deadline,
   * retries included.
   *
   * @param link the class link that the question came by
   */
  public Ending stream(Prompt prompt, SchoolId school, UUID link, Consumer<String> text) {
    return call(prompt, school, link, text);
  }

  private Ending call(Prompt prompt, SchoolId school, @Nullable UUID link, Consumer<String> text) {
    var reasoning = new Reasoning(expectsUnopened(), text);
    var call = new RunningCall(settings, reasoning);
    running.add(call);
    try {
      Ending ending = attempts(prompt, school, call);
      reasoning.finish(ending);
      if (ending instanceof Ending.Finished && !reasoning.leftUnopened()) {
        unopenedFor.clear();
      } else if (reasoning.leftUnopened() && link != null && !expectsUnopened()) {
        unopenedFor.add(link);
      }
      return ending;
    } finally {
      running.remove(call);
    }
  }

  private boolean expectsUnopened() {
    return unopenedFor.size() >= LINKS_TO_EXPECT_UNOPENED;
  }

  private Ending attempts(Prompt prompt, SchoolId school, RunningCall call) {
    for (int retries = 0; !stopped; retries++) {
      Attempt attempt = client.attempt(prompt, school, call);
      if (!attempt.worthRetrying() || retries == MAX_RETRIES || !backOff(attempt, retries, call)) {
        return call.overrule(attempt.ending());
      }
    }
    return new Ending.Rejected(SHUTDOWN, Blame.OTHER);
  }

  /** False when too little time is left: a retry that times out is charged, a rejection is not. */
  private boolean backOff(Attempt attempt, int retries, RunningCall call) {
    long least = FIRST_BACKOFF_MILLIS << retries;
    Duration wait = Duration.ofMillis(ThreadLocalRandom.current().nextLong(least, 2 * least));
    if (call.timeLeft().minus(wait).compareTo(settings.deadline().dividedBy(3)) < 0) {
      return false;
    }
    int permits = attempt.ending().blame() == Blame.THROTTLE ? 1 : 0;
    if (!throttledRetries.tryAcquire(permits)) {
      return false;
    }
    Uninterruptibles.sleepUninterruptibly(wait);
    throttledRetries.release(permits);
    return true;
  }

  /** Ends the calls still running after {@code grace} as {@link Ending.Unknown}, for shutdown. */
  public void cutCallsAfter(Duration grace) {
    CompletableFuture.delayedExecutor(grace.toMillis(), MILLISECONDS, Runnable::run)
        .execute(this::stop);
  }

  private void stop() {
    stopped = true;
    running.forEach(call -> call.cut(SHUTDOWN));
  }

  @Override
  public void close() {
    stop();
    client.close();
  }
}
