package org.asunani.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.DateOrder;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.NoticeColumn;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how a file of notices is read. */
final class ImportOptions {
  /** What to type, by the field of the console's form that a refusal is about. */
  private static final Map<String, String> HINTS =
      Map.of(
          "title",
              "Use --title HEADER, and likewise --body, --date, --class and --until. For one notice a day, add --merge-days.",
          "date", "Use --date HEADER if they are, or --date '' if they are not.",
          "class", "Use --class HEADER if they are, or --class '' if they are not.",
          "end", "Use --end HEADER for last days, or --day-after HEADER for the days after them.",
          "due", "Use --due '' to read no due days, with --also HEADER to keep them in the text.",
          "also", "Use --also HEADER to publish the row with that column in its text.",
          "year_group", "If another column holds the year groups, use --year-group HEADER.",
          "repeats", "Use --source with that name to replace it, or with a new name to keep both.",
          "order", "Use --date-order with ymd, mdy or dmy.",
          "year", "Use --year 2027, or --year 2026-04 for the twelve months from April 2026.");

  @Option(
      names = "--also",
      paramLabel = "HEADER",
      description = "A further column to add to the text. May be repeated.")
  @Nullable List<String> extraColumns;

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "ymd, mdy or dmy, for dates such as 1/2/2027.")
  @Nullable DateOrder dateOrder;

  @Option(
      names = "--year",
      paramLabel = "YEAR",
      description = "For dates without one: 2027, or 2026-04 for the twelve months from April.")
  @Nullable String year;

  @Option(
      names = "--merge-days",
      negatable = true,
      description = "Make one notice of the rows of each day.")
  @Nullable Boolean mergeDays;

  @Option(
      names = "--heading",
      paramLabel = "TEXT",
      description = "Put before each title, such as 'School lunch'. A PDF's whole title.")
  @Nullable String heading;

  @Option(
      names = "--for",
      paramLabel = "CLASS",
      description = "The class or year group of notices that name none.")
  @Nullable String audience;

  @Mixin
  EnumOptions<NoticeColumn> columns =
      new EnumOptions<NoticeColumn>()
          .with(NoticeColumn.TITLE, "HEADER", "The column of titles.")
          .with(NoticeColumn.BODY, "HEADER", "The column of texts.")
          .with(NoticeColumn.CLASS, "HEADER", "The column of classes.")
          .with(NoticeColumn.YEAR_GROUP, "HEADER", "The column of year groups.")
          .with(NoticeColumn.DATE, "HEADER", "The column of days concerned.")
          .with(NoticeColumn.END, "HEADER", "The last of several days.")
          .with(NoticeColumn.DAY_AFTER, "HEADER", "In place of --end: the day after the last.")
          .with(NoticeColumn.DUE, "HEADER", "The day by which to hand in, sign or pay.")
          .with(NoticeColumn.UNTIL, "HEADER", "The last day shown.")
          .with(NoticeColumn.KEY, "HEADER", "The column of keys.");

  /** The options that are given, and for the others what a source remembers. */
  ImportChoices over(ImportChoices remembered) {
    Map<NoticeColumn, String> all = new EnumMap<>(NoticeColumn.class);
    all.putAll(remembered.columns());
    all.putAll(columns.given());
    return new ImportChoices(
        all,
        requireNonNullElse(extraColumns, remembered.extraColumns()).stream()
            .filter(header -> !header.isEmpty())
            .toList(),
        dateOrder != null ? dateOrder : remembered.dateOrder(),
        year != null ? ImportChoices.yearStart(year) : remembered.yearStart(),
        requireNonNullElse(mergeDays, remembered.mergeDays()),
        requireNonNullElse(heading, remembered.heading()),
        requireNonNullElse(audience, remembered.audience()));
  }

  /** Names the options that would settle a refusal. */
  static List<String> hints(Refusal refusal) {
    return refusal.problems().stream()
        .map(problem -> HINTS.get(String.valueOf(problem.field())))
        .filter(Objects::nonNull)
        .toList();
  }
}
