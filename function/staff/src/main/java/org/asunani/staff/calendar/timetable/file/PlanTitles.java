package org.asunani.staff.calendar.timetable.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.asunani.staff.base.input.FileText;

/** The lines above a grid, which may name its class, its month or its week. */
final class PlanTitles {
  private static final int MAX_LINES = 40;
  private static final int MAX_CHARS = 200;

  private static final Pattern ONE_WEEK =
      Pattern.compile(
          "(?:[来今次]週|らいしゅう|こんしゅう)(?!から|より).{0,25}(?:予定|時間割|よてい|じかんわり)|(?:月 ?第 ?\\d ?週|[日)] ?の週)(?!目? ?(?:から|より|以降|[~〜]))"
              + "|週[の間]?(?:予定|案).*\\d ?[月/]|\\d ?[月/].*週[の間]?(?:予定|案)"
              + "|(?:next|this) week.{0,25}(?:plan|timetable|schedule|lessons)"
              + "|(?<!from |from the )week (?:beginning|commencing|starting|of)|(?<![a-z])w/[cb](?![a-z])");

  /** A PDF breaks its sentences into lines. */
  private static final Pattern CLAUSE =
      Pattern.compile("[\\p{IsHan}ァ-ー)](?:[をはが](?![ぁ-ん])|に向|から[\\p{IsHan}、])|[ぁ-ん]、");

  /** Its groups are the first date, that date's weekday, and the last date. */
  private static final Pattern DATES =
      Pattern.compile(
          "(%1$s) ?(%2$s(?![a-z]))?(?: ?(?:[~〜ー-]|から|to) ?(?:%2$s,? )?(%1$s|%3$s))?"
              .formatted(DayHeading.DATE, DayHeading.WEEKDAY, DayHeading.DAY));

  /** As in 15 - 19 February. */
  private static final Pattern MONTH_LAST =
      Pattern.compile(
          "(?<![\\d/])(%1$s) ?(?:-|to) ?(?:%2$s )?(%1$s (%3$s(?: \\d{4})?))"
              .formatted(DayHeading.DAY, DayHeading.WEEKDAY, DayHeading.MONTH));

  /** The nearest first. */
  private final List<String> lines = new ArrayList<>();

  private int sinceLastGrid;

  /** A sentence is about other days and classes, unless it announces the plan. */
  void add(String line) {
    String plain = line.length() > MAX_CHARS ? "" : FileText.oneLine(FileText.plain(line));
    boolean prose =
        SheetCell.isSentence(line) || (plain.length() > 15 && CLAUSE.matcher(plain).find());
    if (!plain.isEmpty() && (!prose || ONE_WEEK.matcher(plain).find())) {
      lines.add(0, monthFirst(plain).replaceAll(" +", " "));
      sinceLastGrid++;
    }
    if (lines.size() > MAX_LINES) {
      lines.remove(MAX_LINES / 2);
    }
  }

  List<String> lines() {
    return lines;
  }

  /** Those that no earlier grid stands under. */
  List<String> takeNew() {
    List<String> added = lines.stream().limit(sinceLastGrid).toList();
    sinceLastGrid = 0;
    return added;
  }

  /** The nearest that says that the grid is for one week alone. */
  Optional<String> aboutOneWeek() {
    return lines.stream().filter(ONE_WEEK.asPredicate()).findFirst();
  }

  /** Whether the dates in this line would be the plan's own. */
  static boolean namesAPlan(String line) {
    return withoutDates(line).matches(".*(?:予定|よてい|週案|時間割|じかんわり|week|plan|timetable).*|[^\\p{L}]*");
  }

  static List<MatchResult> datesIn(String line) {
    return DATES.matcher(line).results().toList();
  }

  /** 2月3日 and 1-5 February look like classes. */
  static String withoutDates(String line) {
    return DATES.matcher(monthFirst(line)).replaceAll(" ");
  }

  private static String monthFirst(String line) {
    return MONTH_LAST.matcher(DayHeading.respelled(line)).replaceAll("$1 $3 - $2");
  }
}
