package org.asunani.privacy;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Hides personal details in one school's texts. Immutable: build it once for the school. */
public final class Masker {
  private final String country;
  private final SchoolNames names;

  /**
   * @param country the school's ISO 3166 code, for phone numbers written the local way
   * @param schoolNames the school's list of names to hide, which may be empty
   */
  public Masker(String country, Collection<String> schoolNames) {
    this.country = country;
    this.names = new SchoolNames(schoolNames);
  }

  /** The text with a placeholder for each detail, and everything else exactly as it was typed. */
  public String mask(String text) {
    StringBuilder masked = new StringBuilder();
    int copied = 0;
    for (Detail detail : find(text)) {
      masked.append(text, copied, detail.start()).append(detail.kind().placeholder());
      copied = detail.end();
    }
    return masked.append(text, copied, text.length()).toString();
  }

  /** The details in the order of the text. Those that overlap are joined into one. */
  public List<Detail> find(String text) {
    List<Detail> found = new ArrayList<>(MaskingRules.bundled().find(text, country));
    found.addAll(names.find(text));
    found.sort(comparingInt(Detail::start).thenComparingInt(detail -> -detail.end()));
    List<Detail> joined = new ArrayList<>();
    for (Detail detail : found) {
      int last = joined.size() - 1;
      if (last < 0 || joined.get(last).end() <= detail.start()) {
        joined.add(detail);
      } else if (joined.get(last).end() < detail.end()) {
        joined.set(
            last, new Detail(joined.get(last).kind(), joined.get(last).start(), detail.end()));
      }
    }
    return joined;
  }
}
