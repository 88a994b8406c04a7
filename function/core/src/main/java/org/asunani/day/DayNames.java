package org.asunani.day;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.asunani.text.Language;
import org.asunani.text.RuleLine;

/** What days off are called in each language, and the few words of ours on a day's card. */
public final class DayNames {
  private static final Map<String, Map<Language, String>> NAMES = read("day/names.txt", it -> it);

  private DayNames() {}

  static boolean has(String key) {
    return NAMES.containsKey(key);
  }

  static Map<Language, String> of(String key) {
    return Objects.requireNonNull(NAMES.get(key), key);
  }

  public static String of(String key, Language language) {
    return Objects.requireNonNull(of(key).get(language));
  }

  static Map<String, Map<Language, String>> read(String file, UnaryOperator<String> toKey) {
    List<Language> languages = List.of(Language.values());
    var all = new HashMap<String, Map<Language, String>>();
    for (RuleLine line : RuleLine.bundled(file)) {
      List<String> written = Splitter.on('|').trimResults().splitToList(line.value());
      if (written.size() != languages.size()) {
        throw line.mistake("expected a name in each of " + languages.size() + " languages");
      }
      Map<Language, String> names = Maps.toMap(languages, it -> written.get(languages.indexOf(it)));
      RuleLine.items(line.label()).forEach(label -> all.put(toKey.apply(label), names));
    }
    return all;
  }
}
