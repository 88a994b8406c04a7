package org.asunani.config;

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

  /** Never returns: SIGTERM or Ctrl-C closes this service, and the process then ends. */
  default void runUntilSignalled() throws InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "shutdown"));
    Thread.currentThread().join();
  }
}
