package org.asunani.staff.files.table;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.errorprone.annotations.Immutable;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.StaffLanguage;

/** The headers that a column may have, the best first. Case, width and spacing do not matter. */
@Immutable
public final class HeaderNames {
  private final ImmutableList<String> names;
  private final ImmutableSet<String> folded;

  private HeaderNames(Stream<String> names) {
    this.names = ImmutableList.copyOf(names.toList());
    folded =
        this.names.stream()
            .map(FileText::fold)
            .filter(name -> !name.isEmpty())
            .collect(toImmutableSet());
  }

  public static HeaderNames of(String... names) {
    return new HeaderNames(Stream.of(names));
  }

  /** The console's label in either language, and then the others. */
  public static HeaderNames of(Message label, String... others) {
    Stream<String> labels = Stream.of(StaffLanguage.EN, StaffLanguage.JA).map(label::in);
    return new HeaderNames(Stream.concat(labels, Stream.of(others)));
  }

  /** Those of all the columns that a kind of file may have. */
  public static HeaderNames union(Stream<HeaderNames> columns) {
    return new HeaderNames(columns.flatMap(column -> column.names.stream()));
  }

  /** The one that exports write and refusals name. */
  public String first() {
    return names.get(0);
  }

  List<String> all() {
    return names;
  }

  public boolean matches(String cell) {
    return folded.contains(FileText.fold(cell));
  }

  /** How many different ones the cells hold. */
  public long countIn(Collection<String> cells) {
    return cells.stream().map(FileText::fold).filter(folded::contains).distinct().count();
  }
}
