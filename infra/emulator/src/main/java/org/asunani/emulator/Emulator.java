package org.asunani.emulator;

import com.google.common.collect.EvictingQueue;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.grpc.Status;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongFunction;

/**
 * A stand-in for a model provider: it plays a script and remembers its calls. A subclass speaks the
 * protocol. A stream that waits holds no thread.
 */
public abstract class Emulator implements AutoCloseable {
  /** One call's response, in the subclass's protocol. */
  interface Wire {
    void send(Script.Chunk chunk);

    void end(Status.Code code);
  }

  private static final int CALLS_KEPT = 2000;
  private static final ThreadFactory DAEMONS =
      new ThreadFactoryBuilder().setDaemon(true).setNameFormat("emulator-%d").build();

  final ExecutorService workers = Executors.newCachedThreadPool(DAEMONS);
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(DAEMONS);
  private final Map<CountDownLatch, CompletableFuture<Void>> latches = new ConcurrentHashMap<>();
  private final AtomicLong received = new AtomicLong();
  private final Queue<Call> calls = EvictingQueue.create(CALLS_KEPT);
  private volatile Function<Call, Script> script = Script::quoting;

  Emulator() {}

  /** Decides the reply to each call from now on. It runs on many threads at once, and may block. */
  public final void script(Function<Call, Script> script) {
    this.script = script;
  }

  /** Back to the default script, with no calls. */
  public final synchronized void reset() {
    script = Script::quoting;
    received.set(0);
    calls.clear();
  }

  /** Rejected calls included. */
  public final long callCount() {
    return received.get();
  }

  /** The latest 2,000 calls, oldest first. */
  public final synchronized List<Call> calls() {
    return List.copyOf(calls);
  }

  final void answer(LongFunction<Call> numbered, Wire wire) {
    Call call;
    synchronized (this) {
      call = numbered.apply(received.get() + 1);
      calls.add(call);
      received.incrementAndGet();
    }
    play(call, script.apply(call), 0, wire);
  }

  private void play(Call call, Script reply, int from, Wire wire) {
    for (int i = from; i < reply.steps().size(); i++) {
      Script.Step step = reply.steps().get(i);
      int next = i + 1;
      Runnable rest = () -> play(call, reply, next, wire);
      if (step instanceof Script.Chunk chunk) {
        wire.send(chunk);
      } else if (step instanceof Script.PlausibleFinish last) {
        wire.send(new Script.Chunk("", false, last.finish(), reply.plausibleTokens(call)));
      } else {
        suspendOrEnd(step, rest, wire);
        return;
      }
    }
    wire.end(Status.Code.OK);
  }

  private void suspendOrEnd(Script.Step step, Runnable rest, Wire wire) {
    if (step instanceof Script.Pause pause) {
      var unused = timer.schedule(rest, pause.length().toNanos(), TimeUnit.NANOSECONDS);
    } else if (step instanceof Script.Await await) {
      var unused = latches.computeIfAbsent(await.latch(), this::opened).thenRun(rest);
    } else if (step instanceof Script.Fail fail) {
      wire.end(fail.code());
    }
  }

  /** One thread waits for each latch, however many streams do. */
  private CompletableFuture<Void> opened(CountDownLatch latch) {
    var opened = new CompletableFuture<Void>();
    workers.execute(
        () -> {
          try {
            latch.await();
            latches.remove(latch);
            opened.complete(null);
          } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
          }
        });
    return opened;
  }

  /** Cuts the streams that are open. */
  @Override
  public void close() {
    timer.shutdownNow();
    workers.shutdownNow();
  }
}
