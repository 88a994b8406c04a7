package org.asunani.staff.calendar.timetable.file;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.school.SchoolClass;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.school.ClassLookup;
import org.asunani.staff.school.ClassNames;
import org.jspecify.annotations.Nullable;

/** Picks class names out of a timetable's cells, titles and sheet names, and looks them up. */
final class ClassLabels {
  private static final int MAX_TEXT = 200;
  private static final Pattern PART = Pattern.compile("\\d+|[\\p{L}&&[^年組のー]]+");

  /** What Excel makes of 1-2. */
  private static final Pattern AS_DATE =
      Pattern.compile("(?:20\\d\\d[-/])(\\d\\d?)[-/](\\d\\d?)|(\\d\\d?)月(\\d\\d?)日");

  private static final Pattern USUAL_NAME =
      Pattern.compile(
          "(?<![\\d:./a-z-])[中高小]?\\d\\d? ?(?:学?年 ?[\\p{L}\\d]{1,5}? ?組|[-ーの](?:\\d\\d?|[a-z])|[a-z])(?![\\d:./a-z月日限-])");
  private static final Pattern AROUND_A_NAME = Pattern.compile("の?時間割表?|[\\s()\\[\\]【】「」<>:,、]+");

  private static final Pattern YEAR_GROUP =
      Pattern.compile("(?<![\\d和])(\\d\\d?)学?年(?!度)|(?:year|grade) ?(\\d\\d?)(?!\\d)");

  private final ClassLookup classes;
  private final String sheetsYear;
  private final @Nullable String forClass;
  private final String ownYear;

  /**
   * On a sheet that is named for a year group, 2組 is that year's. So it is under the title of a
   * class's plan.
   */
  ClassLabels(List<SchoolClass> classes, String sheet, String title, @Nullable String forClass) {
    this.forClass = forClass;
    sheetsYear = yearIn(sheet).orElse("");
    ownYear = yearIn(title).orElse(Objects.toString(forClass, "").replaceFirst("(?s)\\D.*", ""));
    this.classes = new ClassLookup(classes, ClassLabels::key);
  }

  private static Optional<String> yearIn(String text) {
    return YEAR_GROUP
        .matcher(FileText.withDigits(text))
        .results()
        .findFirst()
        .map(year -> Objects.requireNonNullElse(year.group(1), year.group(2)));
  }

  /**
   * The class of that name. A file that is read for one class may name others that the school
   * lacks, or none.
   */
  String require(String name, SheetCell cell) {
    if (forClass != null) {
      return name.isEmpty() ? forClass : find(name).or(() -> find(ownYear, name)).orElse(name);
    }
    if (name.isEmpty()) {
      throw cell.refusal("grid.no_class");
    }
    return find(name).orElseThrow(() -> cell.refusal("timetable.unknown_class", name));
  }

  /** Whether it is a class's name or looks like one. */
  boolean isName(String text) {
    return find(text).isPresent() || FileText.plain(text).matches("(?:\\d年)?\\w組|\\d-\\w");
  }

  /** A class of the school that any of them names, or else what looks like a class. */
  Optional<String> inTitles(List<String> titles) {
    return titles.stream()
        .flatMap(title -> inTitle(title).stream())
        .min(Comparator.comparing(name -> find(name).isEmpty()));
  }

  /** A bare number is more likely a period or a row's number than a class of the sheet's year. */
  Optional<String> find(String text) {
    boolean mayLackYear =
        !sheetsYear.isEmpty() && !text.isEmpty() && DayLabel.number(text).isEmpty();
    return spelled(text)
        .or(() -> mayLackYear ? spelled(sheetsYear + " " + text) : Optional.empty());
  }

  /** Where the year group has a cell of its own. */
  Optional<String> find(String year, String text) {
    return year.isEmpty() ? find(text) : spelled(year + " " + text).or(() -> find(text));
  }

  /** Empty if no class is spelled so, or if several are. */
  private Optional<String> spelled(String text) {
    if (text.isEmpty() || text.length() > MAX_TEXT) {
      return Optional.empty();
    }
    List<SchoolClass> found =
        key(text).isEmpty() ? classes.named(text).stream().toList() : classes.spelled(text);
    return found.size() == 1 ? Optional.of(found.get(0).name()) : Optional.empty();
  }

  /** The class that a title names, or else what looks like a class's name in it. */
  Optional<String> inTitle(String line) {
    if (line.length() > MAX_TEXT || SheetCell.isSentence(line)) {
      return Optional.empty();
    }
    String title = PlanTitles.withoutDates(FileText.plain(line)).strip();
    List<String> usual =
        USUAL_NAME.matcher(FileText.withDigits(title)).results().map(MatchResult::group).toList();
    Stream<String> words =
        AROUND_A_NAME.splitAsStream(title).filter(word -> !word.matches("[\\d/-]+"));
    return Stream.of(
            Stream.of(line, title).filter(text -> !AS_DATE.matcher(text).matches()),
            usual.stream(),
            words)
        .flatMap(candidates -> candidates)
        .flatMap(candidate -> find(candidate).stream())
        // One plan may be for two classes.
        .min(Comparator.comparing(name -> !name.equals(forClass)))
        .or(() -> usual.stream().findFirst().map(name -> name.toUpperCase(Locale.ROOT)));
  }

  /** {@link ClassNames#key}, once what only a timetable writes around a name is gone. */
  private static String key(String name) {
    String text = FileText.withDigits(name).replaceAll("^(?:class|year|grade|第)|学(?=年)", "");
    Matcher date = AS_DATE.matcher(text);
    if (date.matches()) {
      text = date.replaceFirst("$1$3-$2$4");
    }
    return ClassNames.key(
        PART.matcher(text)
            .results()
            .map(part -> part.group().replaceFirst("^0+(?=\\d)", ""))
            .collect(Collectors.joining("-")));
  }
}
