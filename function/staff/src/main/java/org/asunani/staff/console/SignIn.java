package org.asunani.staff.console;

import com.google.cloud.functions.HttpRequest;
import org.asunani.staff.write.Actor;

/** Tells who sent a request. */
public interface SignIn {
  /** Throws a {@link Refusal} where it cannot be told. */
  Actor identify(HttpRequest request, Site site);
}
