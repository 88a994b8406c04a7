package org.asunani.staff.school;

import com.google.common.base.Splitter;
import java.util.List;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.text.Message;
import org.jspecify.annotations.Nullable;

/** How class names are typed, and which spellings are one name. */
public final class ClassNames {
  public static final int MAX_LENGTH = 50;

  private static final int MAX_AT_ONCE = 100;
  private static final Splitter LIST =
      Splitter.onPattern("[,、\\t\\r\\n]").trimResults().omitEmptyStrings();

  private ClassNames() {}

  /** The names in a list that commas or lines separate, or one name in quotes. Never none. */
  public static List<String> split(String typed) {
    String plain = Typed.plain(typed);
    if (plain.length() > 2 && plain.startsWith("\"") && plain.endsWith("\"")) {
      String within = plain.substring(1, plain.length() - 1);
      if (!within.replace("\"\"", "").contains("\"")) {
        return List.of(one(within.replace("\"\"", "\"")));
      }
    }
    List<String> names = LIST.splitToList(plain);
    if (names.size() > MAX_AT_ONCE) {
      throw Refusal.invalid("class", "school.too_many_classes", MAX_AT_ONCE);
    }
    return (names.isEmpty() ? List.of("") : names).stream().map(ClassNames::one).toList();
  }

  public static String one(String typed) {
    return Typed.text("class", Message.of("school.class"), Typed.plain(typed), MAX_LENGTH);
  }

  /** As {@link #split} reads it back: in quotes, if it would be taken for a list. */
  public static String listed(String name) {
    return LIST.splitToList(Typed.plain(name)).equals(List.of(Typed.plain(name)))
            && !name.startsWith("\"")
        ? name
        : '"' + name.replace("\"", "\"\"") + '"';
  }

  /**
   * The same for all spellings of a name: 一年A組, 1A and １－Ａ are 1-A. A break between two numbers
   * counts, so 1-1 is not year 11.
   */
  public static String key(String name) {
    String plain = FileText.withDigits(name).replaceFirst("^(\\d+)年(.+)組$", "$1-$2");
    return FileText.fold(
        plain.replaceAll("(?<=\\d)[-ー_ ]++(?=\\d)", "/").replaceAll("(?<=\\d)ー", ""));
  }

  /** A year group as it was typed. A blank one is none. */
  public static @Nullable String yearGroup(String typed) {
    return typed.isBlank()
        ? null
        : Typed.text("year_group", Message.of("school.year_group"), Typed.plain(typed), MAX_LENGTH);
  }
}
