package org.asunani.staff.teaching.source;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.teaching.importing.NoticeFile.Entry;

/**
 * A file's notice, with its class or year group as the school spells it.
 *
 * @param whole with the pin, time of appearing and original that an export gives a new notice
 */
record Incoming(
    int line, String fileKey, boolean keyed, boolean hasUid, Wording said, Notice whole) {
  private static final int MIN_DAILY_DAYS = 2;
  private static final Pattern DERIVED_KEY = Pattern.compile("file-[0-9a-f]{16}(-\\d+)?");

  static List<Incoming> of(Tx tx, SchoolId school, List<Entry> entries) {
    var audiences = new Audiences(tx, school);
    return entries.stream()
        .map(
            entry -> {
              Notice notice =
                  audiences
                      .resolve(entry.notice())
                      .orElseThrow(() -> unknownClass(entry, audiences));
              return new Incoming(
                  entry.line(),
                  notice.key(),
                  entry.keyed(),
                  entry.hasUid(),
                  Wording.of(notice),
                  notice);
            })
        .toList();
  }

  /** Whether the key was made from a row's words, and so may change when they do. */
  static boolean isDerived(String fileKey) {
    return DERIVED_KEY.matcher(fileKey).matches();
  }

  /** Whether the file itself gives most of them their keys. */
  static boolean areKeyed(List<Incoming> rows) {
    return 2 * rows.stream().filter(Incoming::keyed).count() > rows.size();
  }

  /** Whether they fill most days that they span, as a menu does. A row then stands for its day. */
  static boolean areDaily(List<Incoming> rows) {
    List<LocalDate> days =
        rows.stream()
            .flatMap(row -> Stream.ofNullable(row.said().firstDay()))
            .distinct()
            .sorted()
            .toList();
    return days.size() >= MIN_DAILY_DAYS
        && 2L * days.size() > ChronoUnit.DAYS.between(days.get(0), days.get(days.size() - 1));
  }

  private static Refusal unknownClass(Entry entry, Audiences audiences) {
    List<String> known = audiences.classNames();
    return Refusal.invalid(
        "file",
        "import.unknown_class",
        entry.line(),
        Objects.requireNonNullElse(
            entry.notice().className(), String.valueOf(entry.notice().yearGroup())),
        known.isEmpty() ? "-" : String.join(", ", known));
  }
}
