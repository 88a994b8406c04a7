package org.asunani.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.asunani.testing.ConsoleUser.Response;

/**
 * A page's grid of days by periods.
 *
 * @param day the date of the column that is typed in, or empty if each field names its own
 */
public record GridPage(PageForm form, String html, String day) {
  public static GridPage usualWeek(ConsoleUser user, Object school, String className) {
    return in(
        user, user.get("/schools/" + school + "/timetable?class=" + className).succeeded(), "");
  }

  public static GridPage day(ConsoleUser user, Object school, String className, String date) {
    String page = "/schools/" + school + "/week?class=" + className + "&week=" + date;
    return in(user, user.get(page).succeeded(), date);
  }

  public static GridPage in(ConsoleUser user, String html, String day) {
    return new GridPage(PageForm.in(user, html, "began_from"), html, day);
  }

  /** Like {@link PageForm#send}. A field "lessons" fills all of a day's periods, one to a line. */
  public Response send(String... typed) {
    List<String> all = new ArrayList<>();
    for (int i = 0; i < typed.length; i += 2) {
      String name = day.isEmpty() ? typed[i] : typed[i] + "_" + day;
      if (!name.startsWith("lessons_")) {
        all.addAll(List.of(name, typed[i + 1]));
        continue;
      }
      List<String> lessons = typed[i + 1].lines().toList();
      for (int n = 0; n < Math.max(8, lessons.size()); n++) {
        all.add(name.replace("lessons", "lesson" + (n + 1)));
        all.add(n < lessons.size() ? lessons.get(n) : "");
      }
    }
    return form.send(all.toArray(String[]::new));
  }

  public String value(String field) {
    return form.fields().get(day.isEmpty() ? field : field + "_" + day);
  }

  /** What ticking "School all the same" sends. */
  public String despiteBox() {
    return Pattern.compile("name=\"despite_" + day + "\" type=\"checkbox\" value=\"([^\"]+)")
        .matcher(html)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
