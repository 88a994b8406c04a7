package org.asunani.student.classroom;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.jspecify.annotations.Nullable;

/**
 * Opens a class's view of its school.
 *
 * <p>A school's content is kept in memory. Every request reads the content's version, so a
 * withdrawn notice is out of use on every instance from the next request on. Closures are few, and
 * are checked apart from that every time, so a typhoon makes no instance index anything.
 */
public final class Classrooms {
  private static final int VIEWS_CACHED = 1000;

  private record View(SchoolId school, String hash) {}

  private final SchoolIndexes indexes;
  private final Cache<View, ClassFacts> byView =
      CacheBuilder.newBuilder()
          .maximumSize(VIEWS_CACHED)
          .expireAfterAccess(Duration.ofHours(1))
          .build();

  public Classrooms(SchoolIndexes indexes) {
    this.indexes = indexes;
  }

  /**
   * Empty if the link is not live. Throws {@link NotIndexed}.
   *
   * @param viewHash the class's view, if the link has just been found live with it. What was read
   *     under that view still holds, and is not read again
   */
  public Optional<Classroom> open(
      Tx tx, ClassLink link, @Nullable String viewHash, IndexLayer layer, Instant now) {
    if (viewHash == null) {
      return ClassFacts.later(tx, link, now).get().map(facts -> classroom(facts, layer, null, now));
    }
    var view = new View(link.school(), viewHash);
    ClassFacts cached = byView.getIfPresent(view);
    if (cached != null) {
      Optional<SchoolIndexes.Cached> school = indexes.serving(cached.version(), layer);
      if (school.isPresent()) {
        return Optional.of(cached.classroom(school.get(), layer, viewHash, now));
      }
      // Read the link again: it may be revoked while this request waits for the index.
      byView.invalidate(view);
    }
    Supplier<Optional<ClassFacts>> read = ClassFacts.later(tx, link, now);
    // A closure added meanwhile must not be kept under a view that its removal brings back.
    Supplier<List<Boolean>> unchanged =
        tx.later(
            "SELECT class_view(?, ?, ?) AS seen",
            row -> viewHash.equals(row.textOrNull("seen")),
            link.school(),
            link.id(),
            now);
    Optional<ClassFacts> facts = read.get();
    boolean same = unchanged.get().get(0);
    Optional<Classroom> classroom =
        facts.map(fresh -> classroom(fresh, layer, same ? viewHash : null, now));
    if (facts.isPresent() && same) {
      byView.put(view, facts.get());
    }
    return classroom;
  }

  private Classroom classroom(
      ClassFacts facts, IndexLayer layer, @Nullable String view, Instant now) {
    return facts.classroom(indexes.current(facts.version(), layer), layer, view, now);
  }
}
