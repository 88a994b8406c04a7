package org.asunani.staff.base.mail;

import java.util.List;
import java.util.function.Function;
import org.asunani.staff.base.text.Words;

/**
 * One thing that those with a role should hear of, for as long as it holds.
 *
 * @param key each person is mailed once for it
 * @param version changes when the thing happens again, which brings a reminder
 * @param subjectKey the message for the subject of a mail that begins with it
 * @param page where in the console to act on it
 * @param lines those that several pieces of news share are written once
 */
public record News(
    String key,
    String version,
    String subjectKey,
    String page,
    Function<Words, List<String>> lines) {
  public static News once(
      String key, String subjectKey, String page, Function<Words, List<String>> lines) {
    return new News(key, "", subjectKey, page, lines);
  }

  /** Not to be mailed now. Whoever has had it is remembered, in case it comes to hold again. */
  public static News dormant(String key) {
    return once(key, "", "", words -> List.of());
  }

  boolean isDormant() {
    return subjectKey.isEmpty();
  }

  String versionedKey() {
    return key + "#" + version;
  }
}
