package org.asunani.student.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.hash.Hashing;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.asunani.text.Bundled;
import org.asunani.text.Language;
import org.asunani.web.Asset;

/**
 * The page and its files, by their names under {@code /page/}.
 *
 * @param release one hash of all the files, so that a script's relative imports carry it too
 */
record PageFiles(Asset home, String release, Map<String, Asset> byName) {
  private static final Pattern REFERENCE =
      Pattern.compile("\"(?:/page|\\.)/([a-z-]+\\.(?:css|js|svg))\"");

  static PageFiles read(String country) {
    var texts = new TreeMap<String, String>();
    addFilesNamedIn(Bundled.text(HomePage.FILE), texts);
    for (Language language : Language.values()) {
      String name = "texts/" + language.tag() + ".json";
      texts.put(name, Bundled.text("page/" + name));
    }
    String release = Hashing.farmHashFingerprint64().hashString(texts.toString(), UTF_8).toString();
    var assets = ImmutableMap.<String, Asset>builder();
    texts.forEach((name, text) -> assets.put(name, new Asset(name, text.getBytes(UTF_8))));
    return new PageFiles(HomePage.of(country, release), release, assets.buildOrThrow());
  }

  /** A class loader cannot list a folder, so the files are found as a browser finds them. */
  private static void addFilesNamedIn(String text, Map<String, String> texts) {
    for (var reference = REFERENCE.matcher(text); reference.find(); ) {
      String name = reference.group(1);
      if (!texts.containsKey(name)) {
        String named = Bundled.text("page/" + name);
        texts.put(name, named);
        addFilesNamedIn(named, texts);
      }
    }
  }
}
