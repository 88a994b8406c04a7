package org.asunani.student.classroom;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.asunani.day.Closure;
import org.asunani.day.Day;
import org.asunani.day.DayNames;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.rendering.Original;
import org.asunani.student.search.ClassNotices;

/** A class's days in a student's language: the school's words translated, amid our own. */
record TranslatedDays(ClassNotices view, Translations translations) {
  /** Gives the lessons, each in its own period, and the things to bring. */
  void plan(Timetable.Day plan, BiConsumer<List<String>, String> use) {
    translations.want(
        Original.of(plan),
        found -> {
          List<String> periods = plan.lessons().lines().toList();
          List<String> lessons = found.title().lines().filter(line -> !line.isBlank()).toList();
          // With a lesson more or fewer, the rest would stand in the wrong periods.
          if (lessons.size() == periods.stream().filter(line -> !line.isBlank()).count()
              && found.body().isBlank() == plan.bring().isBlank()) {
            Iterator<String> next = lessons.iterator();
            use.accept(
                periods.stream().map(line -> line.isBlank() ? "" : next.next().strip()).toList(),
                found.body());
          }
        });
  }

  void reason(Closure closure, Consumer<String> use) {
    translations.want(Original.of(closure), found -> use.accept(found.title()));
  }

  /** Gives the title and the body of the card that stands for this day in a search or an answer. */
  void card(Notice card, LocalDate date, BiConsumer<String, String> use) {
    Day day = view.calendar().on(date);
    if (day instanceof Day.AtSchool school) {
      String title = word(school.changed() ? "changed-timetable" : "timetable") + " " + date;
      plan(school.plan(), (lessons, bring) -> use.accept(title, schoolDay(date, lessons, bring)));
      return;
    }
    String days =
        date.equals(card.firstDay()) && date.equals(card.lastDay())
            ? date.toString()
            : card.firstDay() + " – " + card.lastDay();
    Consumer<String> withReason =
        reason -> use.accept(word("no-school") + " " + days, dayOff(date, day, reason));
    if (day instanceof Day.Closed closed) {
      reason(closed.closure(), withReason);
    } else if (translations.areChosen()) {
      withReason.accept(((Day.Off) day).reason(translations.language()));
    }
  }

  private String schoolDay(LocalDate date, List<String> lessons, String bring) {
    var lines = new ArrayList<String>();
    if (view.calendar().closureOn(date).isPresent()) {
      lines.add(word("own-plan"));
    }
    lines.addAll(Timetable.numbered(lessons));
    if (!bring.isBlank()) {
      lines.add(word("bring") + ": " + bring.strip());
    }
    return String.join("\n", lines);
  }

  private String dayOff(LocalDate date, Day day, String reason) {
    var lines = new ArrayList<>(List.of(reason));
    if (day instanceof Day.Closed closed) {
      view.calendar()
          .schoolDaysDespite(closed.closure(), view.today())
          .forEach(open -> lines.add(word("except") + ": " + open));
    }
    view.calendar().nextSchoolDay(date).ifPresent(back -> lines.add(word("back") + ": " + back));
    return String.join("\n", lines);
  }

  private String word(String key) {
    return DayNames.of(key, translations.language());
  }
}
