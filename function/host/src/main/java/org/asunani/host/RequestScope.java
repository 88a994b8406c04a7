package org.asunani.host;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.log.Log;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * What holds for every request of either function: its trace, and the headers that are always sent.
 */
final class RequestScope extends Handler.Wrapper {
  /** Matches both {@code traceparent} and {@code X-Cloud-Trace-Context}. */
  private static final Pattern TRACE_ID = Pattern.compile("(?:00-)?(\\p{XDigit}{32})");

  private final Optional<String> project;

  RequestScope(Handler function, Optional<String> project) {
    super(function);
    this.project = project;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {

    response.getHeaders().put("X-Content-Type-Options", "nosniff");
    response.getHeaders().put("Referrer-Policy", "same-origin");
    Log.trace(project.flatMap(id -> traceName(id, request.getHeaders())).orElse(null));
    try {
      return super.handle(request, response, callback);
    } finally {
      Log.trace(null);
    }
  }

  private static Optional<String> traceName(String project, HttpFields headers) {
    return Optional.ofNullable(headers.get("traceparent"))
        .or(() -> Optional.ofNullable(headers.get("X-Cloud-Trace-Context")))
        .map(TRACE_ID::matcher)
        .filter(Matcher::lookingAt)
        .map(id -> "projects/" + project + "/traces/" + id.group(1));
  }
}
