package org.asunani.day;

import java.time.LocalDate;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.asunani.text.Language;

/**
 * A national holiday.
 *
 * @param names always has English
 */
public record Holiday(LocalDate date, Map<Language, String> names) {
  /** Stands for the day's holiday, among the IDs of the closures that a plan is made despite. */
  public static final UUID ID = new UUID(0, 0);

  public String name(Language language) {
    String english = Objects.requireNonNull(names.get(Language.ENGLISH));
    return names.getOrDefault(language, english);
  }
}
