package org.asunani.staff.question;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.asunani.day.SchoolCalendar;
import org.asunani.db.Tx;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.mail.News;
import org.asunani.staff.base.tenant.School;

/** The teachers' weekly mail: how many questions wait, and never what they say. */
public final class QuestionNews {
  private static final LocalTime MORNING = LocalTime.of(7, 0);

  private QuestionNews() {}

  /** It goes on the week's first school morning that finds a question from an earlier day. */
  public static News of(Tx tx, School school, Instant now) {
    LocalDate today = school.today(now);
    String key = "questions/" + today.with(DayOfWeek.MONDAY);
    if (LocalTime.ofInstant(now, school.zone()).isBefore(MORNING)
        || !OpenQuestions.anyLeftOver(tx, school, now)
        || !SchoolCalendar.read(tx, school.id(), today).isSchoolDay(today)) {
      return News.dormant(key);
    }
    Map<String, Integer> counts = OpenQuestions.countByClass(tx, school, now);
    int total = counts.values().stream().mapToInt(Integer::intValue).sum();
    String byClass =
        counts.entrySet().stream()
            .map(count -> count.getKey() + ": " + count.getValue())
            .collect(Collectors.joining(", "));
    return News.once(
        key,
        "question.mail_subject",
        ConsolePaths.school(school.id(), "questions"),
        words -> List.of(words.of("question.mail", words.number(total), byClass)));
  }
}
