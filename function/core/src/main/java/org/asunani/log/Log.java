package org.asunani.log;

import com.google.common.base.Throwables;
import com.google.gson.JsonObject;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.jspecify.annotations.Nullable;

/**
 * One line of JSON on standard error, in the form that Cloud Logging parses. Never pass it a
 * question, an answer or a link.
 */
public final class Log {
  private static final ThreadLocal<String> TRACE = new ThreadLocal<>();

  private final JsonObject line = new JsonObject();

  private Log(String severity, String event) {
    line.addProperty("severity", severity);
    line.addProperty("time", Instant.now().toString());
    line.addProperty("event", event);
    line.addProperty("message", event);
    with("logging.googleapis.com/trace", TRACE.get());
  }

  public static Log info(String event) {
    return new Log("INFO", event);
  }

  public static Log warning(String event) {
    return new Log("WARNING", event);
  }

  public static Log error(String event) {
    return new Log("ERROR", event);
  }

  /** A null value is left out. */
  public Log with(String field, @Nullable Object value) {
    if (value instanceof Number number) {
      line.addProperty(field, number);
    } else if (value instanceof Boolean flag) {
      line.addProperty(field, flag);
    } else if (value != null) {
      line.addProperty(field, value.toString());
    }
    return this;
  }

  public Log withStackTrace(@Nullable Throwable failure) {
    return with("stack_trace", failure == null ? null : Throwables.getStackTraceAsString(failure));
  }

  public void write() {
    // Jetty quotes the address of a request that fails, and a calendar's is a secret.
    String text = line.toString().replaceAll("/calendar/\\p{XDigit}{64}", "/calendar/hidden");
    // As bytes, so that the line is UTF-8 whatever the JVM's default charset.
    PrintStream out = System.err;
    out.writeBytes((text + "\n").getBytes(StandardCharsets.UTF_8));
  }

  /** Ties this thread's lines to a request's trace, or unties them. */
  public static void trace(@Nullable String traceName) {
    TRACE.set(traceName);
  }

  /** Gives the libraries' warnings and errors the same form, and drops their chatter. */
  public static void captureLibraries() {
    LogManager.getLogManager().reset();
    Logger root = Logger.getLogger("");
    root.setLevel(Level.WARNING);
    root.addHandler(
        new Handler() {
          @Override
          public void publish(LogRecord record) {
            (record.getLevel().equals(Level.SEVERE) ? error("library") : warning("library"))
                .with("message", new SimpleFormatter().formatMessage(record))
                .with("logger", record.getLoggerName())
                .withStackTrace(record.getThrown())
                .write();
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        });
  }
}
