package org.asunani.student.classroom;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Longs;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.asunani.student.search.SchoolNotices;
import org.asunani.student.search.TextIndex;
import org.jspecify.annotations.Nullable;

/**
 * The schools that this instance has in memory. One that has changed is kept, though it serves
 * nobody, so that bringing it up to date costs only the change.
 */
public final class SchoolIndexes {
  /** For requests, and for the schools that are being read. */
  private static final long LEAST_SPARE_BYTES = 140L << 20;

  /**
   * @param text perhaps of earlier content
   * @param textEdition of the content that {@code text} was made for; null before the first search
   * @param outdated whether a request has found the database to have other content
   */
  record Kept(
      SchoolContent content, TextIndex text, @Nullable Edition textEdition, boolean outdated) {
    boolean meets(Need need) {
      return !outdated && (need == Need.NOTICES || content.edition().equals(textEdition));
    }

    Kept marked(boolean asOutdated) {
      return new Kept(content, text, textEdition, asOutdated);
    }

    long bytes() {
      return content.bytes() + text.bytesBeside(content.notices());
    }
  }

  private final Cache<SchoolId, Kept> schools;

  /** terraform/modules/sizing does the same sum. */
  public SchoolIndexes(long heapBytes) {
    long kilobytes =
        Longs.constrainToRange(heapBytes - LEAST_SPARE_BYTES, heapBytes / 4, heapBytes * 3 / 4)
            / 1024;
    schools =
        CacheBuilder.newBuilder()
            // One segment, since Guava divides the weight among them and a school may be large.
            .concurrencyLevel(1)
            .maximumWeight(kilobytes)
            .<SchoolId, Kept>weigher(
                // One that outweighed the cache would be indexed again for every request.
                (school, kept) -> (int) Math.min(kept.bytes() / 1024 + 1, kilobytes))
            .removalListener(
                removal -> {
                  if (removal.wasEvicted()) {
                    Log.warning("index_evicted")
                        .with("school", removal.getKey())
                        .with("roomKiB", kilobytes)
                        .write();
                  }
                })
            .build();
  }

  /** Whether it has what is needed, as far as any request has seen. */
  public boolean has(SchoolId school, Need need) {
    Kept kept = schools.getIfPresent(school);
    return kept != null && kept.meets(need);
  }

  /**
   * Reads what the school lacks for this need, and returns the work that is left, which needs no
   * connection. Empty, having loaded no text, if there is more to do than {@code maxBytes} of it.
   */
  public Optional<Runnable> read(Tx tx, SchoolId school, Need need, long maxBytes, Instant now) {
    Kept kept = schools.getIfPresent(school);
    if (need == Need.NOTICES) {
      return readNotices(
          tx, Edition.read(tx, school, now), kept == null ? null : kept.content(), maxBytes);
    }
    return kept == null ? Optional.of(() -> {}) : readRenderings(tx, kept, maxBytes);
  }

  private Optional<Runnable> readNotices(
      Tx tx, Edition edition, @Nullable SchoolContent before, long maxBytes) {
    if (before != null && before.edition().serves(edition)) {
      return Optional.of(() -> keep(before));
    }
    // The days that a notice names depend on the zone.
    SchoolNotices notices =
        before != null && before.edition().zone().equals(edition.zone())
            ? before.notices()
            : SchoolNotices.none(edition.zone());
    return SchoolText.read(tx, edition, notices, maxBytes)
        .map(text -> () -> keep(SchoolContent.of(text, before)));
  }

  private Optional<Runnable> readRenderings(Tx tx, Kept kept, long maxBytes) {
    TextIndex.Update update = IndexedRenderings.plan(tx, kept.content(), kept.text());
    if (update.bytes() > maxBytes) {
      return Optional.empty();
    }
    var renderings = IndexedRenderings.read(tx, kept.content().edition().school(), update.wanted());
    return Optional.of(() -> keep(update.apply(renderings), kept));
  }

  private synchronized void keep(SchoolContent content) {
    SchoolId school = content.edition().school();
    Kept now = schools.getIfPresent(school);
    schools.put(
        school,
        now == null
            ? new Kept(content, TextIndex.EMPTY, null, false)
            : new Kept(content, now.text(), now.textEdition(), false));
  }

  /** The notices may have moved on, or been evicted, while the text was indexed. */
  private synchronized void keep(TextIndex text, Kept madeFor) {
    Edition edition = madeFor.content().edition();
    Kept now = requireNonNullElse(schools.getIfPresent(edition.school()), madeFor);
    schools.put(edition.school(), new Kept(now.content(), text, edition, now.outdated()));
  }

  /** The caller holds a connection, so this never indexes: it throws {@link NotIndexed}. */
  Kept current(Edition wanted, Need need) {
    return serving(wanted, need)
        .orElseThrow(() -> outdate(wanted.school(), content -> !content.edition().serves(wanted)));
  }

  Optional<Kept> serving(Edition wanted, Need need) {
    return Optional.ofNullable(schools.getIfPresent(wanted.school()))
        .filter(kept -> kept.content().edition().serves(wanted) && kept.marked(false).meets(need));
  }

  /** Whatever content there is, however old. Throws {@link NotIndexed}. */
  SchoolContent latest(SchoolId school) {
    Kept kept = schools.getIfPresent(school);
    if (kept == null) {
      throw new NotIndexed();
    }
    return kept.content();
  }

  /**
   * Marks the school for reading again, unless newer content has come. The caller throws the
   * result.
   */
  synchronized NotIndexed outdate(SchoolId school, Predicate<SchoolContent> isOld) {
    Kept kept = schools.getIfPresent(school);
    if (kept != null && !kept.outdated() && isOld.test(kept.content())) {
      schools.put(school, kept.marked(true));
    }
    return new NotIndexed();
  }
}
