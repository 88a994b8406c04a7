package org.asunani.staff.files.notice;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.files.Draft;

/** Makes one notice of all that a file says to one audience about one day, such as its menu. */
final class DayMerger {
  /** Leaves room for a heading. The body has every title in full. */
  private static final int MAX_TITLE_CHARS = 120;

  private DayMerger() {}

  /**
   * Notices without a day stay as they are.
   *
   * @param heading if there is one, a later file under it replaces the day, whatever its titles
   */
  static List<Draft> merge(List<Draft> drafts, String heading) {
    List<Draft> merged = new ArrayList<>();
    Map<String, List<Draft>> days = new LinkedHashMap<>();
    for (Draft draft : drafts) {
      Notice it = draft.notice();
      if (it.firstDay() == null) {
        merged.add(draft);
      } else {
        String day = it.firstDay() + "/" + it.lastDay() + FileText.plain(draft.audience());
        days.computeIfAbsent(day, key -> new ArrayList<>()).add(draft);
      }
    }
    days.values().forEach(day -> merged.add(oneNotice(day, heading)));
    return merged;
  }

  private static Draft oneNotice(List<Draft> day, String heading) {
    List<Notice> rows = day.stream().map(Draft::notice).toList();
    Notice first = rows.get(0);
    String comma = FileText.isJapanese(first.title()) ? "、" : ", ";
    Map<String, List<String>> bodiesByTitle =
        rows.stream()
            .collect(
                groupingBy(Notice::title, LinkedHashMap::new, mapping(Notice::body, toList())));
    String titles = String.join(comma, bodiesByTitle.keySet());
    String body =
        bodiesByTitle.entrySet().stream()
            .map(item -> line(item.getKey(), item.getValue(), comma))
            .collect(joining("\n"));
    List<LocalDate> untils =
        rows.stream().map(Notice::shownUntil).filter(Objects::nonNull).toList();
    NoticeContent words =
        NoticeContent.of(FileText.shorten(titles, MAX_TITLE_CHARS), body)
            .on(first.firstDay(), first.lastDay())
            .dueOn(
                rows.stream()
                    .flatMap(it -> Stream.ofNullable(it.due()))
                    .sorted()
                    .findFirst()
                    .orElse(null))
            .until(untils.size() < day.size() ? null : Collections.max(untils));
    String identity = first.firstDay() + "\n" + (heading.isEmpty() ? titles : "");
    return new Draft(
        day.get(0).line(), words.notice(first.key()), identity, day.get(0).audience(), false);
  }

  private static String line(String title, List<String> bodies, String comma) {
    String details =
        bodies.stream()
            .filter(body -> !body.isEmpty() && !body.equals(title))
            .distinct()
            .collect(joining(comma));
    return details.isEmpty() ? title : title + ": " + details;
  }
}
