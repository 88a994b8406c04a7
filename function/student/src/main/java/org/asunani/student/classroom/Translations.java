package org.asunani.student.classroom;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Streams;
import com.google.gson.JsonObject;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.asunani.day.Closure;
import org.asunani.day.Day;
import org.asunani.day.FixedNames;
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
  private final CardLabels labels;
  private final ListMultimap<String, Consumer<Rendering>> wanted = ArrayListMultimap.create();

  public Translations(Classroom classroom, Language language) {
    this.language = language;
    this.chosen = classroom.facts().languages().contains(language.tag());
    this.view = classroom.notices();
    this.labels = CardLabels.in(language);
  }

  /** A day's card, with our own words in the request's language. Other notices stay as they are. */
  Notice worded(Notice notice) {
    return view.dayOf(notice).map(date -> card(date, planOn(date))).orElse(notice);
  }

  /** Gives a notice's title and body, and tells {@code part} whether to show the original too. */
  void notice(JsonObject part, Notice notice, BiConsumer<String, String> use) {
    LocalDate date = view.dayOf(notice).orElse(null);
    Consumer<Notice> useCard = card -> use.accept(card.title(), card.body());
    if (date == null) {
      want(part, Original.of(notice), found -> use.accept(found.title(), found.body()));
    } else if (view.calendar().on(date) instanceof Day.Closed off) {
      reason(part, off.closure(), why -> useCard.accept(view.cards().dayOff(date, why, labels)));
    } else {
      plan(part, planOn(date), plan -> useCard.accept(card(date, plan)));
    }
  }

  private Timetable.Day planOn(LocalDate date) {
    return DayCards.planOf(view.calendar().on(date));
  }

  private Notice card(LocalDate date, Timetable.Day plan) {
    if (plan.isBlank() && view.calendar().on(date) instanceof Day.Off off) {
      return view.cards().dayOff(date, off.reason(language), labels);
    }
    FixedNames names = FixedNames.of(plan.lessons(), plan.bring(), language);
    var each = Streams.zip(plan.lessons().lines(), names.lessons().stream(), this::beside).toList();
    var named = new Original(String.join("\n", each), beside(plan.bring(), names.bring()));
    boolean asWritten = Original.of(plan).equals(Original.of(planOn(date)));
    Timetable.Day shown = asWritten ? with(plan, named, Original.ofDueAndNotes(plan)) : plan;
    return view.cards().planned(date, shown, labels);
  }

  private String beside(String written, String name) {
    return name.equals(written) ? written : written + " (" + name.replace("\n", ", ") + ")";
  }

  /** Gives the plan anew for each of its two texts that is translated. The other is as written. */
  void plan(JsonObject part, Timetable.Day plan, Consumer<Timetable.Day> use) {
    List<Original> texts = Arrays.asList(Original.of(plan), Original.ofDueAndNotes(plan));
    for (int i : List.of(0, 1)) {
      Consumer<Rendering> keep = found -> texts.set(i, new Original(found.title(), found.body()));
      Consumer<Rendering> give = found -> use.accept(with(plan, texts.get(0), texts.get(1)));
      want(part, texts.get(i), keep.andThen(give));
    }
  }

  private static Timetable.Day with(Timetable.Day plan, Original lessons, Original due) {
    return new Timetable.Day(
        lessons.title(), lessons.body(), due.title(), plan.ends(), due.body(), false, List.of());
  }

  void reason(JsonObject part, Closure closure, Consumer<String> use) {
    want(part, Original.of(closure), found -> use.accept(found.title()));
  }

  /** {@code use} runs in {@link #fill}, if there is a translation that may be shown. */
  void want(JsonObject part, Original original, Consumer<Rendering> use) {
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
