package org.asunani.staff.teaching.importing;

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
import org.asunani.staff.shared.file.FileText;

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
      if (draft.firstDay() == null) {
        merged.add(draft);
      } else {
        String day = draft.firstDay() + "/" + draft.lastDay() + FileText.plain(draft.audience());
        days.computeIfAbsent(day, key -> new ArrayList<>()).add(draft);
      }
    }
    days.values().forEach(day -> merged.add(oneNotice(day, heading)));
    return merged;
  }

  private static Draft oneNotice(List<Draft> day, String heading) {
    Draft first = day.get(0);
    String comma = Draft.isJapanese(first.title()) ? "、" : ", ";
    Map<String, List<String>> bodiesByTitle =
        day.stream()
            .collect(groupingBy(Draft::title, LinkedHashMap::new, mapping(Draft::body, toList())));
    String titles = String.join(comma, bodiesByTitle.keySet());
    String body =
        bodiesByTitle.entrySet().stream()
            .map(item -> line(item.getKey(), item.getValue(), comma))
            .collect(joining("\n"));
    List<LocalDate> untils = day.stream().map(Draft::shownUntil).filter(Objects::nonNull).toList();
    return new Draft(
        first.line(),
        first.key(),
        first.firstDay() + "\n" + (heading.isEmpty() ? titles : ""),
        Draft.shorten(titles, MAX_TITLE_CHARS),
        body,
        first.audience(),
        first.firstDay(),
        first.lastDay(),
        untils.size() < day.size() ? null : Collections.max(untils));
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
