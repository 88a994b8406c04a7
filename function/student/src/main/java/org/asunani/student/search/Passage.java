package org.asunani.student.search;

import java.util.ArrayList;
import java.util.List;
import org.asunani.notice.Notice;
import org.asunani.text.Bytes;

/**
 * A stretch of one notice's body: what is ranked, and what goes into a prompt. Most notices are one
 * passage.
 *
 * @param bytes its size in UTF-8
 */
record Passage(int start, int end, int bytes) {
  static final int MAX_BYTES = 1200;

  /** Where to cut, best first. */
  private static final List<String> BREAKS =
      List.of("\n\n", "\r\n\r\n", "\n", "。", ". ", "！", "？", "、", " ");

  /** Together the passages are the whole body. An empty body is one empty passage. */
  static List<Passage> cut(String body) {
    var passages = new ArrayList<Passage>();
    int start = 0;
    do {
      int limit = Bytes.endWithin(body, start, MAX_BYTES);
      int end = limit == body.length() ? limit : start + breakIn(body.substring(start, limit));
      passages.add(new Passage(start, end, Bytes.of(body, start, end)));
      start = end;
    } while (start < body.length());
    return List.copyOf(passages);
  }

  String in(Notice notice) {
    return notice.body().substring(start, end);
  }

  private static int breakIn(String window) {
    for (String mark : BREAKS) {
      int at = window.lastIndexOf(mark);
      if (at >= window.length() / 3) {
        return at + mark.length();
      }
    }
    return window.length();
  }
}
