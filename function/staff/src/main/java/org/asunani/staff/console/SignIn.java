package org.asunani.staff.console;

import com.google.cloud.functions.HttpRequest;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Actor;

/** Tells who sent a request. */
public interface SignIn {
  /** Throws a {@link Refusal} where it cannot be told. */
  Actor identify(HttpRequest request, Visit visit);
}
