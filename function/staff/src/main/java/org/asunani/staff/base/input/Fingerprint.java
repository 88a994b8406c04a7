package org.asunani.staff.base.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps two people who edit one thing from overwriting each other. A form carries the fingerprint
 * of what it showed, and is refused if that is no longer what is stored.
 */
public final class Fingerprint {
  public static final String STALE = "console.changed_meanwhile";

  private static final String SEPARATOR = "_";

  private Fingerprint() {}

  /** For records, and lists or sorted maps of them. */
  public static String of(Object stored) {
    return Hashing.sha256().hashString(stored.toString(), UTF_8).toString().substring(0, 16);
  }

  /**
   * The same, followed by a mark for each field as the form first shows it. The marks tell the
   * fields that were typed in from those that were left alone.
   */
  public static String of(Object stored, Map<String, String> fields) {
    return Stream.concat(
            Stream.of(of(stored)),
            fields.entrySet().stream()
                .map(field -> mark(field.getKey(), field.getValue()))
                .sorted())
        .collect(Collectors.joining(SEPARATOR));
  }

  /** Whether a field came back as the form first showed it. */
  public static boolean isUntouched(String shown, String field, String value) {
    return shown.contains(SEPARATOR + mark(field, value));
  }

  public static void require(String shown, Object stored) {
    require(shown, stored, STALE);
  }

  /** The one check for a stale form. The message says what has changed. */
  public static void require(String shown, Object stored, String messageKey) {
    if (!of(stored).equals(shown.split(SEPARATOR, 2)[0])) {
      throw Refusal.of(Refusal.Code.CONFLICT, messageKey);
    }
  }

  private static String mark(String field, String value) {
    return of(field + "=" + value);
  }
}
