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
  private static final int VIEWS_KEPT = 1000;

  private record View(SchoolId school, String hash) {}

  private final SchoolIndexes indexes;
  private final Cache<View, ClassFacts> byView =
      CacheBuilder.newBuilder()
          .maximumSize(VIEWS_KEPT)
          .expireAfterAccess(Duration.ofHours(1))
          .build();

  public Classrooms(SchoolIndexes indexes) {
    this.indexes = indexes;
  }

  /** For a question. Empty if the link is not live. Throws {@link NotIndexed}. */
  public Optional<Classroom> open(Tx tx, ClassLink link, Instant now) {
    return ClassFacts.later(tx, link, now)
        .get()
        .map(facts -> classroom(facts, Need.SEARCH, null, now));
  }

  /** The same, where admission has just worked out the class's view. */
  public Optional<Classroom> open(Tx tx, ClassLink link, String viewHash, Instant now) {
    return open(tx, link, viewHash, Need.SEARCH, now);
  }

  /**
   * The link has just been found live, with this view. What was read under that view still holds,
   * and is not read again.
   */
  public Optional<Classroom> open(Tx tx, ClassLink link, String viewHash, Need need, Instant now) {
    var view = new View(link.school(), viewHash);
    ClassFacts kept = byView.getIfPresent(view);
    if (kept != null) {
      Optional<SchoolIndexes.Kept> school = indexes.serving(kept.edition(), need);
      if (school.isPresent()) {
        return Optional.of(kept.classroom(school.get(), need, viewHash, now));
      }
      // After a wait for the index, the word on the link would be old.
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
        facts.map(fresh -> classroom(fresh, need, same ? viewHash : null, now));
    if (facts.isPresent() && same) {
      byView.put(view, facts.get());
    }
    return classroom;
  }

  /** Without the database. Throws {@link NotIndexed}. */
  public Masking masking(SchoolId school) {
    return indexes.latest(school).masking();
  }

  /** Marks the content that this came from for reading again. The caller throws the result. */
  public NotIndexed outdated(SchoolId school, Masking masking) {
    return indexes.outdate(school, content -> content.masking().equals(masking));
  }

  private Classroom classroom(ClassFacts facts, Need need, @Nullable String view, Instant now) {
    return facts.classroom(indexes.current(facts.edition(), need), need, view, now);
  }
}
