package org.asunani.staff.notice.source;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.ImportChoices;

/** Guesses how to read a file whose source nobody has named, from how earlier ones were read. */
final class RememberedChoices {
  /** Each try reads the whole file. */
  private static final int MAX_TRIED = 3;

  private RememberedChoices() {}

  /**
   * The layout of the first source that the file repeats or, failing that, of an earlier file of
   * the same name. It never has that one's year or audience, which could misdirect this file.
   *
   * @param sources the latest first
   * @param repeats reads the file, and refuses if the choices do not fit it
   */
  static ImportChoices guess(
      String fileName, List<Source> sources, BiPredicate<Source, ImportChoices> repeats) {
    Predicate<Source> namesake = source -> source.name().startsWith(NoticeImport.stem(fileName));
    List<Source> likeliest =
        sources.stream()
            .filter(source -> !layoutOf(source.choices()).equals(ImportChoices.NONE))
            .sorted(Comparator.comparing(source -> !namesake.test(source)))
            .limit(MAX_TRIED)
            .toList();
    Optional<ImportChoices> alike = Optional.empty();
    for (Source source : likeliest) {
      ImportChoices layout = layoutOf(source.choices());
      try {
        if (repeats.test(source, layout)) {
          return layout;
        } else if (alike.isEmpty() && namesake.test(source) && !layout.columns().isEmpty()) {
          // A heading without columns is a document's title, which the next document does not
          // share.
          alike = Optional.of(layout);
        }
      } catch (Refusal otherShape) {
        // These are another file's choices.
      }
    }
    return alike.orElse(ImportChoices.NONE);
  }

  private static ImportChoices layoutOf(ImportChoices it) {
    return new ImportChoices(
        it.columns(), it.extraColumns(), it.dateOrder(), null, it.mergeDays(), it.heading(), "");
  }
}
