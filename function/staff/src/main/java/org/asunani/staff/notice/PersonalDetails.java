package org.asunani.staff.notice;

import java.util.List;
import java.util.Optional;
import org.asunani.notice.Notice;
import org.asunani.privacy.Masker;
import org.asunani.staff.importing.NoticeFile.Entry;
import org.asunani.staff.masking.MaskedNames;
import org.asunani.staff.school.School;
import org.asunani.staff.text.Message;
import org.asunani.staff.write.StaffDatabase;

/**
 * Finds in a notice what would be masked in a question. It only warns, since the office's phone
 * number belongs in a notice.
 */
public final class PersonalDetails {
  private static final int LINES_NAMED = 20;

  private final Masker masker;

  public PersonalDetails(StaffDatabase database, School school) {
    masker =
        new Masker(
            school.country(), database.read(school.id(), tx -> MaskedNames.of(tx, school.id())));
  }

  /** Names the first lines of a file that have any. */
  public Optional<Message> warning(List<Entry> entries) {
    List<String> lines =
        entries.stream()
            .filter(entry -> !in(entry.notice()).isEmpty())
            .limit(LINES_NAMED + 1)
            .map(entry -> String.valueOf(entry.line()))
            .toList();
    String named =
        lines.size() > LINES_NAMED
            ? String.join(", ", lines.subList(0, LINES_NAMED)) + ", …"
            : String.join(", ", lines);
    return lines.isEmpty() ? Optional.empty() : Optional.of(Message.of("import.personal", named));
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
