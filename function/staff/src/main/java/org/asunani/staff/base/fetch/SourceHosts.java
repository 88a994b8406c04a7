package org.asunani.staff.base.fetch;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.asunani.config.Env;
import org.asunani.config.Setting;

/** Which addresses may be fetched. It judges an address as it is written, and looks nothing up. */
public record SourceHosts(List<String> listed) {
  /**
   * Published sheets redirect to the hosts with a star. The rest of googleusercontent.com is left
   * out, since it also names the machines that anybody can rent.
   */
  private static final String PUBLISHERS =
      "calendar.google.com,docs.google.com,*-sheets.googleusercontent.com,"
          + "outlook.office365.com,outlook.office.com,outlook.live.com";

  private static final Pattern ENTRY =
      Pattern.compile("(\\*[a-z0-9-]*\\.[a-z0-9-]+|[a-z0-9-]+)(\\.[a-z0-9-]+)+(:\\d{1,5})?");

  public static SourceHosts from(Env env) {
    List<String> listed =
        Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .splitToList(
                env.optional(Setting.ASUNANI_SOURCE_HOSTS)
                    .orElse(PUBLISHERS)
                    .toLowerCase(Locale.ROOT));
    if (!listed.stream().allMatch(ENTRY.asMatchPredicate())) {
      throw env.invalid(
          Setting.ASUNANI_SOURCE_HOSTS,
          "hosts separated by commas, such as calendar.google.com,*.example.org,127.0.0.1:8000");
    }
    return new SourceHosts(listed);
  }

  boolean allow(HttpUrl url) {
    String hostAndPort = url.host() + ":" + url.port();
    if (!url.username().isEmpty() || !url.password().isEmpty()) {
      return false;
    }
    if (!url.isHttps()) {
      return url.host().equals("127.0.0.1") && listed.contains(hostAndPort);
    }
    return listed.stream()
        .map(entry -> entry.contains(":") ? entry : entry + ":443")
        .anyMatch(entry -> matches(entry, hostAndPort));
  }

  /** A star stands for the start of the first label, and never for a dot. */
  private static boolean matches(String entry, String hostAndPort) {
    return entry.startsWith("*")
        ? hostAndPort.matches("[a-z0-9-]+" + Pattern.quote(entry.substring(1)))
        : entry.equals(hostAndPort);
  }

  @Override
  public String toString() {
    return String.join(", ", listed);
  }
}
