package org.asunani.help;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import java.util.List;
import java.util.Locale;
import org.asunani.text.Bundled;
import org.asunani.text.Language;
import org.asunani.text.RuleLine;

/** The helplines of a school that has not set its own. They need no database. */
public final class DefaultHelplines {
  private static final String FILE = "help/helplines.txt";
  private static final ImmutableListMultimap<String, Helpline> HELPLINES = read();

  private DefaultHelplines() {}

  /** Never empty. The country, an ISO 3166 code, chooses them; the language only words them. */
  public static List<Helpline> of(String country, Language language) {
    String code = country.toUpperCase(Locale.ROOT);
    // People write UK, although its code is GB.
    List<Helpline> own = HELPLINES.get(key(code.equals("UK") ? "GB" : code, language.tag()));
    return own.isEmpty() ? HELPLINES.get(key("elsewhere", language.tag())) : own;
  }

  private static ImmutableListMultimap<String, Helpline> read() {
    ImmutableListMultimap.Builder<String, Helpline> helplines = ImmutableListMultimap.builder();
    for (RuleLine line : RuleLine.read(FILE, Bundled.text(FILE))) {
      List<String> cells = Splitter.on('|').trimResults().splitToList(line.text());
      if (cells.size() != 4) {
        throw line.mistake("expected language | name | contact | hours");
      }
      helplines.put(
          key(line.heading(), cells.get(0)),
          new Helpline(cells.get(1), cells.get(2), cells.get(3)));
    }
    return helplines.build();
  }

  private static String key(String country, String languageTag) {
    return country + " " + languageTag;
  }
}
