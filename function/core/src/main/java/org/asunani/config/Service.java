package org.asunani.config;

import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.asunani.log.Log;

/** Something that runs until the process is told to stop. */
public interface Service extends AutoCloseable {
  @Override
  void close();

  /** A deployed process's whole main method. A bad set-up is one log line and exit status 1. */
  static void main(Supplier<? extends Service> start) throws InterruptedException {
    Log.captureLibraries();
    try {
      start.get().runUntilSignalled();
    } catch (SetupException e) {
      Log.error("start_refused").with("message", e.getMessage()).write();
      System.exit(1);
    } catch (RuntimeException e) {
      Log.error("start_failed").withStackTrace(e).write();
      System.exit(1);
    }
  }

  /** Blocks until SIGTERM or Ctrl-C has closed this service. */
  default void runUntilSignalled() throws InterruptedException {
    var closed = new CountDownLatch(1);
    Runnable stop =
        () -> {
          close();
          closed.countDown();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop, "shutdown"));
    closed.await();
  }
}
