package org.asunani.student.classroom;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.gson.JsonObject;
import java.util.Map;
import java.util.function.Consumer;
import org.asunani.db.Tx;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;
import org.asunani.rendering.Renderings;
import org.asunani.school.SchoolId;
import org.asunani.text.Language;

/**
 * The translations that one reply wants, gathered while it is written and then read in one query.
 * They are in no index. A cached reply has its own, and hiding one changes the class's view.
 */
public final class Translations {
  private final Language language;
  private final boolean chosen;
  private final ListMultimap<String, Consumer<Rendering>> wanted = ArrayListMultimap.create();

  public Translations(Classroom classroom, Language language) {
    this.language = language;
    this.chosen = classroom.facts().languages().contains(language.tag());
  }

  Language language() {
    return language;
  }

  /** Whether the school is translated into the language. If not, there is nothing to want. */
  boolean areChosen() {
    return chosen;
  }

  /** {@code use} runs in {@link #read}, if there is a translation that may be shown. */
  void want(Original original, Consumer<Rendering> use) {
    if (chosen) {
      wanted.put(
          original.hash(),
          found -> {
            // A text that was written in this language is the school's own, not a machine's.
            if (!original.equals(new Original(found.title(), found.body()))) {
              use.accept(found);
            }
          });
    }
  }

  /** Gives this part of a reply its {@code translation}, for the caller to fill. */
  JsonObject addTo(JsonObject part) {
    var translation = new JsonObject();
    translation.addProperty("language", language.tag());
    part.add("translation", translation);
    return translation;
  }

  public boolean needReading() {
    return !wanted.isEmpty();
  }

  /** Completes the reply. */
  public void read(Tx tx, SchoolId school) {
    Map<String, Rendering> found = Renderings.usable(tx, school, wanted.keySet(), language.tag());
    found.forEach((hash, rendering) -> wanted.get(hash).forEach(use -> use.accept(rendering)));
  }
}
