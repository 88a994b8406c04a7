package org.asunani.staff.teaching.source;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.teaching.importing.ImportChoices;

/** Guesses how to read a file whose source nobody has named, from how earlier ones were read. */
final class RememberedChoices {
  /** Each try reads the whole file. */
  private static final int MAX_TRIED = 3;

  private RememberedChoices() {}

  /**
   * The first choices under which the file repeats their source. Failing that, those of an earlier
   * file of the same name, without its year and audience.
   *
   * @param sources the latest first
   * @param repeatsTheirSource reads the file, and refuses if the choices do not fit it
   */
  static ImportChoices guess(
      String fileName, List<Source> sources, Predicate<ImportChoices> repeatsTheirSource) {
    Predicate<Source> namesake = source -> source.name().startsWith(NoticeImport.stem(fileName));
    Set<ImportChoices> tried = new HashSet<>(Set.of(ImportChoices.NONE));
    Optional<ImportChoices> alike = Optional.empty();
    for (Source source :
        sources.stream().sorted(Comparator.comparing(it -> !namesake.test(it))).toList()) {
      ImportChoices choices = source.choices();
      if (tried.size() > MAX_TRIED || !tried.add(choices)) {
        continue;
      }
      try {
        if (repeatsTheirSource.test(choices)) {
          return choices;
        }
        if (alike.isEmpty() && namesake.test(source)) {
          alike = Optional.of(layoutOf(choices));
        }
      } catch (Refusal otherShape) {
        // These are another file's choices.
      }
    }
    return alike.orElse(ImportChoices.NONE);
  }

  private static ImportChoices layoutOf(ImportChoices it) {
    // A heading without columns is a document's title, which the next document does not share.
    return it.columns().isEmpty()
        ? ImportChoices.NONE
        : new ImportChoices(
            it.columns(),
            it.extraColumns(),
            it.dateOrder(),
            null,
            it.mergeDays(),
            it.heading(),
            "");
  }
}
