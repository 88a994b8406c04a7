package org.asunani.life;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.asunani.testing.ConsoleUser;

/**
 * A notice in the console's list.
 *
 * @param readers the classes that it says see the notice now
 * @param live which tab it is under
 */
record Listed(String key, String title, String text, Set<String> readers, boolean live) {
  private static final Pattern ARTICLE = Pattern.compile("(?s)<article\\b.*?</article>");
  private static final Pattern KEY = Pattern.compile("^<article [^>]*?data-key=\"([^\"]*)\"");
  private static final Pattern TITLE = Pattern.compile("(?s)<h2[^>]*>(.*?)</h2>");
  private static final Pattern TEXT = Pattern.compile("(?s)<p class=\"lines[^>]*>(.*?)</p>");
  private static final Pattern READER =
      Pattern.compile("<span class=\"tag good reader\">([^<]*)</span>");
  private static final Pattern TAG = Pattern.compile("<[^>]*>");

  /** Both tabs, in an order that does not depend on keys, some of which are random. */
  static List<Listed> all(ConsoleUser teacher, String school) {
    List<Listed> all = new ArrayList<>();
    for (boolean live : List.of(true, false)) {
      String path = "/schools/" + school + "/notices?" + (live ? "" : "past=yes&") + "page=";
      boolean more = true;
      for (int page = 1; more; page++) {
        String html = teacher.get(path + page).succeeded();
        ARTICLE.matcher(html).results().forEach(found -> all.add(parse(found.group(), live)));
        more = html.contains("rel=\"next\"");
      }
    }
    all.sort(Comparator.comparing(Listed::text).thenComparing(Listed::title));
    return all;
  }

  private static Listed parse(String article, boolean live) {
    return new Listed(
        first(KEY, article),
        first(TITLE, article),
        first(TEXT, article),
        READER.matcher(article).results().map(Listed::words).collect(toSet()),
        live);
  }

  private static String first(Pattern part, String article) {
    return part.matcher(article)
        .results()
        .map(Listed::words)
        .findFirst()
        .orElseThrow(() -> new AssertionError("No " + part + " in " + article));
  }

  private static String words(MatchResult html) {
    return TAG.matcher(html.group(1)).replaceAll("").strip();
  }
}
