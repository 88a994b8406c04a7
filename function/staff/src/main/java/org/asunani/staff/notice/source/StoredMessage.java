package org.asunani.staff.notice.source;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.asunani.db.Row;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.StaffLanguage;
import org.asunani.staff.base.text.Words;
import org.asunani.staff.base.write.StoredJson;
import org.jspecify.annotations.Nullable;

/**
 * A message as it is stored: in both languages, since a later release may lack its key.
 *
 * @param mark by which a remark is known again once it has been checked; null if it needs no check
 */
public record StoredMessage(String en, String ja, @Nullable String mark) {
  /** Remarks on what is left out by design. */
  private static final Set<String> ROUTINE = Set.of("ical.series", "ical.private");

  /** Counts, lines and cells, which change whenever a row is added or moved. */
  private static final Pattern NUMBERS = Pattern.compile("(?:[A-Z]{0,3}\\d++|[,… ])*+");

  public static StoredMessage of(Message message) {
    return new StoredMessage(message.in(StaffLanguage.EN), message.in(StaffLanguage.JA), null);
  }

  static StoredMessage remark(Message it) {
    List<String> words =
        it.arguments().stream()
            .map(Object::toString)
            .filter(NUMBERS.asMatchPredicate().negate())
            .toList();
    String mark = ROUTINE.contains(it.key()) ? null : Fingerprint.of(it.key() + words);
    return new StoredMessage(it.in(StaffLanguage.EN), it.in(StaffLanguage.JA), mark);
  }

  public static StoredMessage of(Refusal refusal) {
    return of(refusal.problems().get(0).message());
  }

  private record Stored(List<StoredMessage> all) {}

  /** From a column that has what {@link #json} wrote. */
  static List<StoredMessage> all(Row row, String column) {
    return requireNonNull(StoredJson.read(row, column, Stored.class)).all();
  }

  static @Nullable String json(List<StoredMessage> all) {
    return StoredJson.of(new Stored(all));
  }

  public String in(Words words) {
    return words.language() == StaffLanguage.JA ? ja : en;
  }
}
