package org.asunani.staff.teaching.notice;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import org.asunani.notice.Notice;
import org.asunani.privacy.Masker;
import org.asunani.staff.school.School;
import org.asunani.staff.teaching.importing.NoticeFile.Entry;
import org.asunani.staff.teaching.masking.MaskedNames;
import org.asunani.staff.text.Message;
import org.asunani.staff.write.StaffDatabase;

/**
 * Finds in a notice what would be masked in a question. It only warns, since the office's phone
 * number belongs in a notice.
 */
public final class PersonalDetails {
  private static final int LINES_NAMED = 20;

  /** The rules are made for short questions, and would take many seconds over the largest file. */
  private static final int MAX_CHARS_CHECKED = 300_000;

  private final Masker masker;

  public PersonalDetails(StaffDatabase database, School school) {
    masker =
        new Masker(
            school.country(), database.read(school.id(), tx -> MaskedNames.of(tx, school.id())));
  }

  /** Names the first lines of a file that have any, and the line at which checking stopped. */
  public List<Message> warnings(List<Entry> entries) {
    List<Message> warnings = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    int checked = 0;
    for (Entry entry : entries) {
      checked += entry.notice().title().length() + entry.notice().body().length();
      if (checked > MAX_CHARS_CHECKED) {
        warnings.add(Message.of("import.unchecked", entry.line()));
        break;
      }
      if (!in(entry.notice()).isEmpty()) {
        lines.add(String.valueOf(entry.line()));
      }
    }
    if (!lines.isEmpty()) {
      String named = String.join(", ", Iterables.limit(lines, LINES_NAMED));
      warnings.add(
          0, Message.of("import.personal", lines.size() > LINES_NAMED ? named + ", …" : named));
    }
    return warnings;
  }

  /** Each as it is written. */
  public List<String> in(Notice notice) {
    String text = notice.title() + "\n" + notice.body();
    return masker.find(text).stream()
        .map(detail -> text.substring(detail.start(), detail.end()))
        .distinct()
        .toList();
  }
}
