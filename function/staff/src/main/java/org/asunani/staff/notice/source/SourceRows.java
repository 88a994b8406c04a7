package org.asunani.staff.notice.source;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.asunani.notice.NoticeContent;
import org.asunani.school.SchoolClass;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.files.notice.NoticeFile;
import org.asunani.staff.files.notice.NoticeFile.FileNotice;
import org.asunani.staff.school.Audience;
import org.asunani.staff.school.Audiences;

/**
 * The rows of one version of a source, in a form that can be stored until they are accepted or
 * delivered.
 *
 * @param remarks what of the file is left out
 */
public record SourceRows(List<SourceRow> items, List<StoredMessage> remarks) {
  public static final SourceRows EMPTY = new SourceRows(List.of(), List.of());

  static SourceRows of(List<FileNotice> entries) {
    return EMPTY.with(
        entries.stream()
            .map(
                it ->
                    new SourceRow(it.line(), it.notice().key(), it.notice().content(), it.hasUid()))
            .toList());
  }

  /** For a feed or the board. */
  public static SourceRows of(NoticeFile file, ZonedDateTime now) {
    List<FileNotice> entries = file.entries(now);
    for (FileNotice entry : entries) {
      // An item has no time of appearing, so students would see it too early.
      if (!entry.notice().hasAppeared(now.toInstant())) {
        throw Refusal.invalid("file", "import.not_yet_shown", entry.line());
      }
    }
    return new SourceRows(
        of(entries).items, file.remarks().stream().map(StoredMessage::remark).toList());
  }

  /**
   * With each audience as the school spells it. A row for one that it lacks is handed over instead.
   */
  SourceRows spelledBy(Audiences audiences, Consumer<SourceRow> unknown) {
    List<SourceRow> known = new ArrayList<>();
    for (SourceRow item : items) {
      NoticeContent content = item.content();
      audiences
          .resolve(Audience.of(content))
          .ifPresentOrElse(
              whom -> known.add(item.with(whom.address(content, content.schoolYear()))),
              () -> unknown.accept(item));
    }
    return with(known);
  }

  static Refusal unknownAudience(SourceRow item, Audiences audiences) {
    String known = audiences.classes().stream().map(SchoolClass::name).collect(joining(", "));
    return Refusal.invalid(
        "file",
        "import.unknown_class",
        item.line(),
        Audience.of(item.content()).name(),
        known.isEmpty() ? "-" : known);
  }

  /** A class's row that has no day is for the year in which it is read, also after a later undo. */
  SourceRows readAt(School school, Instant now) {
    List<SourceRow> dated = new ArrayList<>();
    for (SourceRow item : items) {
      LocalDate day = requireNonNullElse(item.content().schoolYear(), school.today(now));
      LocalDate ofYear = Comparators.max(day, school.yearFor(day, now).firstDay());
      dated.add(
          item.content().firstDay() == null ? item.with(item.content().inYear(ofYear)) : item);
    }
    return with(dated);
  }

  /** Whether they fill most days that they span, as a menu does. A row then stands for its day. */
  boolean isDaily() {
    NavigableSet<LocalDate> days = new TreeSet<>();
    items.forEach(it -> Stream.ofNullable(it.content().firstDay()).forEach(days::add));
    return days.size() > 1 && 2L * days.size() > ChronoUnit.DAYS.between(days.first(), days.last());
  }

  /**
   * Blind to the order of the items, which a calendar's server changes as it likes. Feeds store it,
   * so another form would end every undo.
   */
  public String fingerprint() {
    String form =
        "%sWording[title=%s, body=%s, className=%s, yearGroup=%s, firstDay=%s, lastDay=%s, shownUntil=%s]";
    return Fingerprint.of(
        items.stream()
            .map(
                item -> {
                  NoticeContent it = item.content();
                  return form.formatted(
                          item.key(),
                          it.title(),
                          it.body(),
                          it.className(),
                          it.yearGroup(),
                          it.firstDay(),
                          it.lastDay(),
                          it.shownUntil())
                      + Objects.toString(it.due(), "");
                })
            .sorted()
            .toList());
  }

  Set<String> keys() {
    return items.stream().map(SourceRow::key).collect(toSet());
  }

  public SourceRows with(List<SourceRow> others) {
    return new SourceRows(others, remarks);
  }
}
