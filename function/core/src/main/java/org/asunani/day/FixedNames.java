package org.asunani.day;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.asunani.text.Folding;
import org.asunani.text.Language;
import org.asunani.text.RuleLine;

/** A day's lessons and things to bring, with the usual ones named in one language by no model. */
public record FixedNames(List<String> lessons, String bring) {
  private static final Map<String, Map<Language, String>> NAMES =
      DayNames.read("day/fixed-names.txt", FixedNames::key);
  private static final List<Pattern> QUALIFIERS =
      RuleLine.bundled("day/qualifiers.txt").stream().map(l -> Pattern.compile(l.text())).toList();
  private static final Pattern ITEM_AND_SEPARATOR =
      Pattern.compile("(?s)(.*?)(\\z|[\n、，,;/／()（）【】]|(?<=\\S)[・･]| and |(?<=[^ -~])\\h)");
  private static final String COUNT = "[×x]?(?<![a-wA-Z])[\\p{N}IA-C]{1,4}[枚本冊個]?";
  private static final String MEANS_NONE = ".*(?:[-－]|(?<!\\p{N})[0０][枚本冊個]?)\\h*";
  private static final Pattern NAME_BETWEEN_NUMBERS =
      Pattern.compile("([\\p{N}\\h.．:・○●□•-]*+)(.{1,40}?)\\h?(" + COUNT + "|)");

  /** What has no name stays as written, and so does a day in the reader's own language. */
  public static FixedNames of(String lessons, String bring, Language language) {
    boolean isJapanese = (lessons + bring).matches("(?s).*[ぁ-ヺ一-鿿].*");
    boolean own = language == (isJapanese ? Language.JAPANESE : Language.ENGLISH);
    List<String> each = lessons.lines().map(it -> own ? it : named(it, true, language)).toList();
    return new FixedNames(each, own ? bring : named(bring, false, language));
  }

  /** Names whole items, unless an item that the reader cannot read may deny or limit them. */
  private static String named(String text, boolean isLesson, Language language) {
    String whole = name(text, isLesson, language);
    var named = new StringBuilder(whole);
    boolean changed = !whole.isEmpty();
    for (var part = ITEM_AND_SEPARATOR.matcher(text); whole.isEmpty() && part.find(); ) {
      // A lone letter is a place in 体育（外） and 体育 外, and part of a word in 生 徒 会.
      String around = text.substring(Math.max(0, part.start() - 1), part.end());
      String name = name(part.group(1), isLesson && !around.matches("\\h.*|.*[)）】\\h]"), language);
      String unknown = name.isEmpty() ? part.group(1) : "";
      if (QUALIFIERS.stream().anyMatch(it -> it.matcher(Folding.fold(unknown).strip()).find())) {
        return text;
      }
      changed |= !name.isEmpty();
      String mark = part.group(2).replace("and", "+");
      String narrow = Folding.evenWidth(mark.replaceAll("[、，・･]", ", ").replace("（", " ("));
      named.append(name + unknown + (language.tag().matches("ja.*|zh") ? mark : narrow));
    }
    return changed ? named.toString() : text;
  }

  /** Empty if the item has none. */
  private static String name(String item, boolean mayBeShort, Language language) {
    var parts = NAME_BETWEEN_NUMBERS.matcher(item);
    String key = parts.matches() ? key(parts.group(2)) : "";
    Map<Language, String> names = NAMES.getOrDefault(mayBeShort ? key + "*" : key, NAMES.get(key));
    if (names == null || item.matches(MEANS_NONE)) {
      return "";
    }
    String count = parts.group(3).replaceAll("[×x]?(.+)[枚本冊個]", "×$1");
    return (parts.group(1) + names.get(language) + " " + count).stripTrailing();
  }

  private static String key(String spelling) {
    return Folding.toHiragana(Folding.fold(spelling)).replaceAll("[ .-]", "");
  }
}
