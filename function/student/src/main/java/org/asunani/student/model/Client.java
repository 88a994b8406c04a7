package org.asunani.student.model;

import org.asunani.prompt.Prompt;
import org.asunani.school.SchoolId;
import org.asunani.student.model.Ending.Blame;

/** One provider's protocol. {@link Model} adds the rules that all providers share. */
interface Client extends AutoCloseable {
  /**
   * How one request ended.
   *
   * @param worthRetrying it was rejected outright, for a reason that may pass
   */
  record Attempt(Ending ending, boolean worthRetrying) {
    static Attempt finished(Ending.Finished ending) {
      return new Attempt(ending, false);
    }

    /** The provider failed, and does not bill it. */
    static Attempt rejected(String cause, boolean worthRetrying) {
      return new Attempt(new Ending.Rejected(cause, Blame.PROVIDER), worthRetrying);
    }

    /** The provider has too many calls for now, and does not bill it. */
    static Attempt throttled(String cause) {
      return new Attempt(new Ending.Rejected(cause, Blame.THROTTLE), true);
    }

    /** The provider failed, and may bill it. */
    static Attempt unknown(String cause) {
      return new Attempt(new Ending.Unknown(cause, Blame.PROVIDER), false);
    }

    /** The provider would not take this one prompt, and does not bill it. */
    static Attempt promptRejected(String cause) {
      return new Attempt(new Ending.Rejected(cause, Blame.OTHER), false);
    }

    /** The provider found fault with this one prompt after it had begun, and may bill it. */
    static Attempt promptRejectedLate(String cause) {
      return new Attempt(new Ending.Unknown(cause, Blame.OTHER), false);
    }
  }

  /**
   * Sends one request, never two. A cause quotes no message of the provider's: it may echo text.
   */
  Attempt attempt(Prompt prompt, SchoolId school, RunningCall call);

  @Override
  void close();
}
