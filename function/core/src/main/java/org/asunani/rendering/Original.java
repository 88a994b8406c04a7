package org.asunani.rendering;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.stream.Stream;
import org.asunani.day.Closure;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;

/** A text as the school wrote it. Its renderings are kept under its {@link #hash}. */
public record Original(String title, String body) {
  public static Original of(Notice notice) {
    return new Original(notice.title(), notice.body());
  }

  /** The title is the lessons, one a line, and the body is the things to bring. */
  public static Original of(Timetable.Day day) {
    return new Original(day.lessons(), day.bring());
  }

  /**
   * The title is the things due, and the body is the notes. They stand apart from the lessons,
   * which repeat from week to week and so are mostly rendered already.
   */
  public static Original ofDueAndNotes(Timetable.Day day) {
    return new Original(day.due(), day.notes());
  }

  /** Those of a day's two texts that say anything. */
  public static List<Original> allOf(Timetable.Day day) {
    return Stream.of(of(day), ofDueAndNotes(day)).filter(text -> !text.isBlank()).toList();
  }

  public boolean isBlank() {
    return title.isBlank() && body.isBlank();
  }

  /** The title is the reason, and the body is empty. */
  public static Original of(Closure closure) {
    return new Original(closure.reason(), "");
  }

  /** SHA-256 of the exact text, in hex. In SQL it is {@code text_hash(title, body)}. */
  public String hash() {
    String text = title.codePointCount(0, title.length()) + ":" + title + body;
    return Hashing.sha256().hashString(text, UTF_8).toString();
  }
}
