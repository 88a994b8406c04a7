package org.asunani.classroom;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.UncheckedExecutionException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.notice.Timetable;
import org.asunani.school.SchoolClass;

/**
 * Opens a class's view of its school.
 *
 * <p>A school's content is indexed once and kept. Every request reads the content's version, so a
 * withdrawn notice is out of use on every instance from the next request on.
 */
public final class Classrooms {
  private static final String FRESH_FACTS =
      """
      SELECT school.name, zone, country, uses_model, retention_days, content_version::text,
             year_group, revoked_at IS NULL AND expires_at > ? AS live
      FROM class_link link
      JOIN school USING (school_id)
      JOIN school_class class ON (class.school_id, class.name) = (link.school_id, link.class_name)
      WHERE link.school_id = ? AND link.id = ?
      """;

  private record Facts(
      String schoolName,
      SchoolClass schoolClass,
      boolean usesModel,
      int retentionDays,
      boolean linkLive,
      SchoolContent.Edition edition) {}

  private final Cache<SchoolContent.Edition, SchoolContent> contents;

  public Classrooms(long cacheBytes) {
    contents =
        CacheBuilder.newBuilder()
            // One segment, since Guava divides the weight among them and a school may be large.
            .concurrencyLevel(1)
            .maximumWeight(cacheBytes / 1024)
            .<SchoolContent.Edition, SchoolContent>weigher(
                // One that outweighed the cache would be indexed again for every request.
                (edition, content) ->
                    (int) (Math.min(content.bytes() + 1024, cacheBytes / 2) / 1024))
            .build();
  }

  /** Empty if the link has expired or been revoked. */
  public Optional<Classroom> open(Tx tx, ClassLink link, Instant now) {
    return tx
        .later(FRESH_FACTS, row -> facts(row, link, now), now, link.school(), link.id())
        .get()
        .stream()
        .findFirst()
        .filter(Facts::linkLive)
        .map(facts -> classroom(facts, content(tx, facts.edition()), now));
  }

  private static Facts facts(Row row, ClassLink link, Instant now) {
    ZoneId zone = ZoneId.of(row.text("zone"));
    return new Facts(
        row.text("name"),
        new SchoolClass(link.className(), row.textOrNull("year_group")),
        row.bool("uses_model"),
        row.integer("retention_days"),
        row.bool("live"),
        new SchoolContent.Edition(
            link.school(),
            row.text("content_version"),
            zone,
            row.text("country"),
            now.atZone(zone).toLocalDate()));
  }

  private static Classroom classroom(Facts facts, SchoolContent content, Instant now) {
    String className = facts.schoolClass().name();
    Timetable timetable = content.timetables().getOrDefault(className, Timetable.EMPTY);
    return new Classroom(
        facts.schoolName(),
        className,
        facts.usesModel(),
        facts.retentionDays(),
        content.notices().seenBy(facts.schoolClass(), timetable, now),
        timetable,
        content.masker());
  }

  /** Classmates who arrive together share one load, which needs only its own connection. */
  private SchoolContent content(Tx tx, SchoolContent.Edition edition) {
    try {
      return contents.get(
          edition,
          () -> {
            contents.asMap().keySet().removeIf(old -> old.school().equals(edition.school()));
            return SchoolContent.load(tx, edition);
          });
    } catch (ExecutionException | UncheckedExecutionException e) {
      Throwables.throwIfUnchecked(Throwables.getCausalChain(e).get(1));
      throw new IllegalStateException(e);
    }
  }
}
