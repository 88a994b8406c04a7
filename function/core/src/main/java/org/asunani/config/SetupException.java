package org.asunani.config;

/** The set-up is wrong. The message tells the operator what to change, and needs no stack trace. */
public final class SetupException extends RuntimeException {
  public SetupException(String message) {
    super(message);
  }

  public SetupException(String message, Throwable cause) {
    super(message, cause);
  }
}
