package org.asunani.staff.school;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.asunani.school.SchoolClass;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.text.Message;
import org.jspecify.annotations.Nullable;

/** Reads class names as people write them, and tells the year groups of one school's classes. */
public final class ClassNames {
  public static final int MAX_LENGTH = 50;

  private static final int MAX_AT_ONCE = 100;
  private static final Splitter LIST =
      Splitter.onPattern("[,、\\t\\r\\n]").trimResults().omitEmptyStrings();
  private static final List<String> KANJI = List.of("一", "二", "三", "四", "五", "六", "七", "八", "九");
  private static final String DIGIT = "[\\d一二三四五六七八九十]";
  private static final String NUMBER = "0?(?<year>[1-9]\\d?|[一二三四五六七八九])(?!" + DIGIT + ")";

  /** After these a number counts the class itself, or something else that is no year. */
  private static final String NO_YEAR = "(?! ?[組番号班階期類])";

  private static final Pattern STAGE =
      Pattern.compile("^[小中高](?=(?:学部|等部|学校?|校)? ?第?" + DIGIT + ")");
  private static final List<Pattern> YEARS =
      Stream.of(
              "(?<!" + DIGIT + ")" + NUMBER + " ?学?年(?![度間目])",
              "^[小中高](?:学部|等部|学校?|校)? ?" + NUMBER + NO_YEAR,
              "^(?:year|yr|y|grade|gr|g|form)\\.? ?" + NUMBER,
              "^(?=\\d|.[のノ-])" + NUMBER + NO_YEAR)
          .map(Pattern::compile)
          .toList();

  /** Such as 1・2年, 5-6年, 1年2年合同, 5/6B and Year 5-6. */
  private static final Pattern SEVERAL_YEARS =
      Pattern.compile(
          "#年? ?[・/&+~〜] ?#|#[-.]#+学?年|#学?年(?!度).*#学?年|^(?:year|grade)s? ?\\d+ ?- ?\\d"
              .replace("#", DIGIT));

  /** A year as a name gives it. The stage is 小, 中, 高 or empty. */
  private record Year(String stage, String number) {}

  private final Map<Year, String> groups = new HashMap<>();
  private final Map<String, String> stageOfGroup = new HashMap<>();

  public ClassNames(List<SchoolClass> existing) {
    existing.forEach(this::note);
  }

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

  /** The year group that a name gives in this school, if it clearly gives one. */
  public Optional<String> yearGroupIn(String name) {
    return yearIn(name).map(this::groupOf);
  }

  /**
   * The classes, by the {@link #key} of each former name that still means one. Once 1-A is 2-A,
   * "1-A" means the new intake.
   */
  public static Map<String, SchoolClass> byFormerKey(List<Classes.Stored> classes) {
    var names = new ClassNames(classes.stream().map(Classes.Stored::schoolClass).toList());
    Map<String, SchoolClass> byKey = new HashMap<>();
    for (Classes.Stored each : classes) {
      each.formerNames().stream()
          .filter(old -> names.stillMeans(old, each.schoolClass()))
          .forEach(old -> byKey.put(key(old), each.schoolClass()));
    }
    return byKey;
  }

  private boolean stillMeans(String old, SchoolClass present) {
    return yearGroupIn(old)
        .map(
            group ->
                group.equals(present.yearGroup()) || yearIn(old).equals(yearIn(present.name())))
        .orElse(true);
  }

  /**
   * A new class, in the year group that its name gives, if it clearly gives one. Where 中1A is in
   * year group 1 already, 高1A is put in 高1, so that neither is shown the other's notices.
   */
  public SchoolClass named(String name) {
    var named = new SchoolClass(name, yearGroupIn(name).orElse(null));
    note(named);
    return named;
  }

  /** Takes account of a class whose year group is settled. */
  public void note(SchoolClass settled) {
    String group = settled.yearGroup();
    Year year = yearIn(settled.name()).orElse(null);
    if (group != null && year != null && !year.stage().isEmpty()) {
      groups.putIfAbsent(year, group);
      stageOfGroup.putIfAbsent(group, year.stage());
    }
  }

  private String groupOf(Year year) {
    boolean taken = !year.stage().equals(stageOfGroup.getOrDefault(year.number(), year.stage()));
    return groups.getOrDefault(year, (taken ? year.stage() : "") + year.number());
  }

  private static Optional<Year> yearIn(String name) {
    String plain = name.toLowerCase(Locale.ROOT);
    if (SEVERAL_YEARS.matcher(plain).find()) {
      return Optional.empty();
    }
    Matcher stage = STAGE.matcher(plain);
    String prefix = stage.find() ? stage.group() : "";
    return YEARS.stream()
        .map(pattern -> pattern.matcher(plain))
        .filter(Matcher::find)
        .findFirst()
        .map(found -> found.group("year"))
        .map(year -> KANJI.contains(year) ? Integer.toString(KANJI.indexOf(year) + 1) : year)
        .map(number -> new Year(prefix, number));
  }

  /** A year group as it was typed. A blank one is none. */
  public static @Nullable String yearGroup(String typed) {
    return typed.isBlank()
        ? null
        : Typed.text("year_group", Message.of("school.year_group"), Typed.plain(typed), MAX_LENGTH);
  }
}
