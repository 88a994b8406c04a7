package org.asunani.student.render;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.asunani.log.Log;
import org.asunani.rendering.Rendering;
import org.asunani.student.model.Ending;
import org.asunani.student.model.Ending.Blame;
import org.asunani.student.model.Model;

/** The calls in flight. Each has a thread, which never sees the database. */
final class RenderCalls implements AutoCloseable {
  /** How a call ended, and what of its reply can be used. */
  record Result(RenderingHold hold, Ending ending, List<Rendering> written) {
    boolean succeeded() {
      return written.size() == hold.request().kinds().size();
    }
  }

  private final RenderSettings settings;
  private final Map<Integer, Model> byOutputCap = new HashMap<>();
  private final BlockingQueue<Result> ended = new LinkedBlockingQueue<>();

  RenderCalls(RenderSettings settings) {
    this.settings = settings;
  }

  /** Comes before the hold, so that missing credentials cost nothing. */
  Model modelFor(Request request) {
    return byOutputCap.computeIfAbsent(
        request.outputCap(), cap -> settings.model(cap).open(settings.calls()));
  }

  void start(Model model, RenderingHold hold) {
    new Thread(() -> call(model, hold), "render").start();
  }

  boolean oneHasEnded() {
    return !ended.isEmpty();
  }

  /** Every call ends within its deadline. */
  Result awaitOne() throws InterruptedException {
    return ended.take();
  }

  private void call(Model model, RenderingHold hold) {
    var result = new Result(hold, new Ending.Unknown("the job failed", Blame.OTHER), List.of());
    try {
      var reply = new StringBuilder();
      Ending ending =
          model.stream(hold.request().prompt(), hold.texts().school(), text -> add(text, reply));
      List<Rendering> written =
          ending.isComplete() ? hold.request().read(reply.toString()) : List.of();
      result = new Result(hold, ending, written);
    } catch (RuntimeException e) {
      Log.error("render_failed").withStackTrace(e).write();
    } finally {
      ended.add(result);
    }
  }

  private static void add(String text, StringBuilder reply) {
    if (text.equals(Model.THAT_WAS_REASONING)) {
      reply.setLength(0);
    } else {
      reply.append(text);
    }
  }

  /** Cuts the calls that are still running. Their results still come. */
  @Override
  public void close() {
    byOutputCap.values().forEach(Model::close);
    byOutputCap.clear();
  }
}
