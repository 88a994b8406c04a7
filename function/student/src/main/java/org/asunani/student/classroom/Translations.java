package org.asunani.student.classroom;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.gson.JsonObject;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.asunani.day.Closure;
import org.asunani.day.Day;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.rendering.Faithfulness;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;
import org.asunani.rendering.Renderings;
import org.asunani.school.SchoolId;
import org.asunani.student.search.CardLabels;
import org.asunani.student.search.ClassNotices;
import org.asunani.student.search.DayCards;
import org.asunani.text.Language;

/**
 * The translations that one reply wants, gathered while it is written and then read in one query.
 * They are in no index. A cached reply has its own, and hiding one changes the class's view.
 */
public final class Translations {
  final Language language;

  /** Whether the school is translated into the language. If not, nothing is wanted. */
  private final boolean chosen;

  private final ClassNotices view;
  private final ListMultimap<String, Consumer<Rendering>> wanted = ArrayListMultimap.create();

  public Translations(Classroom classroom, Language language) {
    this.language = language;
    this.chosen = classroom.facts().languages().contains(language.tag());
    this.view = classroom.notices();
  }

  /**
   * Gives the title and the body of a notice, or of the card that stands for a day.
   *
   * @param part of the reply, which is told whether to show the original too
   */
  void notice(JsonObject part, Notice notice, BiConsumer<String, String> use) {
    view.dayOf(notice)
        .ifPresentOrElse(
            date -> card(part, date, card -> use.accept(card.title(), card.body())),
            () ->
                want(part, Original.of(notice), found -> use.accept(found.title(), found.body())));
  }

  private void card(JsonObject part, LocalDate date, Consumer<Notice> use) {
    Day day = view.calendar().on(date);
    DayCards cards = view.cards();
    var labels = CardLabels.in(language);
    if (!DayCards.planOf(day).isBlank()) {
      plan(part, DayCards.planOf(day), plan -> use.accept(cards.planned(date, plan, labels)));
    } else if (day instanceof Day.Closed closed) {
      reason(part, closed.closure(), reason -> use.accept(cards.dayOff(date, reason, labels)));
    } else if (chosen && day instanceof Day.Off off) {
      use.accept(cards.dayOff(date, off.reason(language), labels));
    }
  }

  /**
   * Gives the plan anew for each of its two texts that has a translation. The other is as written.
   */
  void plan(JsonObject part, Timetable.Day plan, Consumer<Timetable.Day> use) {
    List<Original> texts = Arrays.asList(Original.of(plan), Original.ofDueAndNotes(plan));
    for (int i : List.of(0, 1)) {
      want(
          part,
          texts.get(i),
          found -> {
            texts.set(i, new Original(found.title(), found.body()));
            Original lessons = texts.get(0);
            Original due = texts.get(1);
            use.accept(
                new Timetable.Day(
                    lessons.title(),
                    lessons.body(),
                    due.title(),
                    plan.ends(),
                    due.body(),
                    plan.noSchool(),
                    plan.despite()));
          });
    }
  }

  void reason(JsonObject part, Closure closure, Consumer<String> use) {
    want(part, Original.of(closure), found -> use.accept(found.title()));
  }

  /** {@code use} runs in {@link #fill}, if there is a translation that may be shown. */
  private void want(JsonObject part, Original original, Consumer<Rendering> use) {
    if (chosen && !original.isBlank()) {
      wanted.put(
          original.hash(),
          found -> {
            // A text that was written in this language is the school's own, not a machine's.
            if (!original.equals(new Original(found.title(), found.body()))) {
              boolean already = part.has("showOriginal") && part.get("showOriginal").getAsBoolean();
              use.accept(found);
              part.addProperty(
                  "showOriginal", already || Faithfulness.needsOriginal(original, found));
            }
          });
    }
  }

  /** Gives this part of a reply its {@code translation}, for the caller to fill. */
  JsonObject addTo(JsonObject part) {
    var translation = new JsonObject();
    translation.addProperty("language", language.tag());
    part.add("translation", translation);
    part.addProperty("showOriginal", false);
    return translation;
  }

  public boolean needReading() {
    return !wanted.isEmpty();
  }

  public Map<String, Rendering> read(Tx tx, SchoolId school) {
    return Renderings.usable(tx, school, wanted.keySet(), language.tag());
  }

  /** Completes the reply. It scans texts for allergens, so is called with no connection held. */
  public void fill(Map<String, Rendering> found) {
    found.forEach((hash, rendering) -> wanted.get(hash).forEach(use -> use.accept(rendering)));
  }
}
