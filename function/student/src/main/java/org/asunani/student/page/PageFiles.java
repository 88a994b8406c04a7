package org.asunani.student.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.regex.Matcher.quoteReplacement;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.hash.Hashing;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.asunani.text.Bundled;
import org.asunani.text.Language;
import org.asunani.web.Asset;

/**
 * The page and its files.
 *
 * @param atTheRoot by path, those whose address never changes
 * @param release one hash of all the files, so that a script's relative imports carry it too
 * @param byName by their names under {@code /page/}
 */
record PageFiles(Map<String, Asset> atTheRoot, String release, Map<String, Asset> byName) {
  private static final String ICON = "icon.png";
  private static final Pattern REFERENCE =
      Pattern.compile("\"(?:/page|\\.)/([a-z-]+\\.(?:css|js|svg))\"");

  private static final Pattern STYLESHEET = Pattern.compile("@import \"\\./(.+)\";");

  /** A comment that has its lines to itself, or a line's indentation. */
  private static final Pattern FOR_DEVELOPERS =
      Pattern.compile("(?m)^ *(?://.*|/\\*(?:(?!\\*/)(?s:.))*+\\*/$)?");

  static PageFiles read(String country) {
    var texts = new TreeMap<String, String>();
    String html = Bundled.text(HomePage.FILE);
    addFilesNamedIn(html, texts);
    for (Language language : Language.values()) {
      String name = "texts/" + language.tag() + ".json";
      texts.put(name, Bundled.text("page/" + name));
    }
    String release = Hashing.farmHashFingerprint64().hashString(html + texts, UTF_8).toString();
    var assets = ImmutableMap.<String, Asset>builder().put(ICON, new Asset("page/" + ICON));
    texts.forEach((name, text) -> assets.put(name, new Asset(name, text.getBytes(UTF_8))));
    return new PageFiles(
        Map.of(
            "/", HomePage.of(country, release),
            "/manifest.json", new Asset("page/manifest.json"),
            "/worker.js", worker(release, texts.keySet())),
        release,
        assets.buildOrThrow());
  }

  private static Asset worker(String release, Set<String> names) {
    String files =
        names.stream().map(name -> "\"/page/" + release + "/" + name + "\"").collect(joining(","));
    String script =
        Bundled.text("page/worker.js")
            .replace("\"this release\"", "\"" + release + "\"")
            .replace("\"its files\"", files);
    return new Asset("worker.js", script.getBytes(UTF_8));
  }

  /** A class loader cannot list a folder, so the files are found as a browser finds them. */
  private static void addFilesNamedIn(String text, Map<String, String> texts) {
    for (var reference = REFERENCE.matcher(text); reference.find(); ) {
      String name = reference.group(1);
      if (!texts.containsKey(name)) {
        String named = asServed(name);
        texts.put(name, named);
        addFilesNamedIn(named, texts);
      }
    }
  }

  /** Comments, and a request for each stylesheet, would add half to what a phone downloads. */
  private static String asServed(String name) {
    String text = FOR_DEVELOPERS.matcher(Bundled.text("page/" + name)).replaceAll("");
    return STYLESHEET.matcher(text).replaceAll(sheet -> quoteReplacement(asServed(sheet.group(1))));
  }
}
