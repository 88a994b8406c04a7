package org.asunani.student.search;

import java.util.List;
import org.asunani.rendering.Rendering;

/**
 * What is stored of one text's usable renderings, without their words.
 *
 * @param version changes whenever any of them does
 */
public record StoredRenderings(long version, int wordsBytes, int translationBytes) {
  static final StoredRenderings NONE = new StoredRenderings(0, 0, 0);

  /** The start of a text's hash, which tells a school's texts apart in far less memory. */
  public static long textId(String hash) {
    return Long.parseLong(hash, 0, 15, 16);
  }

  public boolean hasTranslations() {
    return translationBytes > 0;
  }

  int bytes() {
    return wordsBytes + translationBytes;
  }

  StoredRenderings wordsOnly() {
    return hasTranslations() ? new StoredRenderings(version + 1, wordsBytes, 0) : this;
  }

  /** Those of a text's renderings that this stands for. */
  List<Rendering> among(List<Rendering> read) {
    return read.stream().filter(it -> it.isWords() ? wordsBytes > 0 : hasTranslations()).toList();
  }
}
