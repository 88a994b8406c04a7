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
   * @param textVersion of the content that {@code text} was made for; null before the first search
   * @param outdated whether a request has found the database to have other content
   */
  record Cached(
      SchoolContent content,
      TextIndex text,
      @Nullable ContentVersion textVersion,
      boolean outdated) {
    boolean has(IndexLayer layer) {
      return layer == IndexLayer.NOTICES || content.version().equals(textVersion);
    }

    long bytes() {
      return content.bytes() + text.bytesBeside(content.notices());
    }
  }

  private final Cache<SchoolId, Cached> schools;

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
            .<SchoolId, Cached>weigher(
                // One that outweighed the cache would be indexed again for every request.
                (school, cached) -> (int) Math.min(cached.bytes() / 1024 + 1, kilobytes))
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

  /** Whether the layer is in memory and up to date, as far as any request has seen. */
  public boolean has(SchoolId school, IndexLayer layer) {
    Cached cached = schools.getIfPresent(school);
    return cached != null && !cached.outdated() && cached.has(layer);
  }

  /**
   * Reads what the school lacks for this layer, and returns the work that is left, which needs no
   * connection. Empty, having loaded no text, if there is more to do than {@code maxBytes} of it.
   */
  public Optional<Runnable> read(
      Tx tx, SchoolId school, IndexLayer layer, long maxBytes, Instant now) {
    Cached cached = schools.getIfPresent(school);
    if (layer == IndexLayer.NOTICES) {
      return readNotices(
          tx,
          ContentVersion.read(tx, school, now),
          cached == null ? null : cached.content(),
          maxBytes);
    }
    return cached == null ? Optional.of(() -> {}) : readRenderings(tx, cached, maxBytes);
  }

  private Optional<Runnable> readNotices(
      Tx tx, ContentVersion version, @Nullable SchoolContent before, long maxBytes) {
    if (before != null && before.version().serves(version)) {
      return Optional.of(() -> cache(before));
    }
    return SchoolContent.read(tx, version, before, maxBytes).map(parse -> () -> cache(parse.get()));
  }

  private Optional<Runnable> readRenderings(Tx tx, Cached cached, long maxBytes) {
    TextIndex.Update update = IndexedRenderings.plan(tx, cached.content(), cached.text());
    if (update.bytes() > maxBytes) {
      return Optional.empty();
    }
    var renderings =
        IndexedRenderings.read(tx, cached.content().version().school(), update.wanted());
    return Optional.of(() -> cache(update.apply(renderings), cached));
  }

  private synchronized void cache(SchoolContent content) {
    SchoolId school = content.version().school();
    Cached now = schools.getIfPresent(school);
    schools.put(
        school,
        now == null
            ? new Cached(content, TextIndex.EMPTY, null, false)
            : new Cached(content, now.text(), now.textVersion(), false));
  }

  /** The notices may have moved on, or been evicted, while the text was indexed. */
  private synchronized void cache(TextIndex text, Cached madeFor) {
    ContentVersion version = madeFor.content().version();
    Cached now = requireNonNullElse(schools.getIfPresent(version.school()), madeFor);
    schools.put(version.school(), new Cached(now.content(), text, version, now.outdated()));
  }

  /** The caller holds a connection, so this never indexes: it throws {@link NotIndexed}. */
  Cached current(ContentVersion wanted, IndexLayer layer) {
    return serving(wanted, layer)
        .orElseThrow(() -> outdate(wanted.school(), content -> !content.version().serves(wanted)));
  }

  Optional<Cached> serving(ContentVersion wanted, IndexLayer layer) {
    return Optional.ofNullable(schools.getIfPresent(wanted.school()))
        .filter(cached -> cached.content().version().serves(wanted) && cached.has(layer));
  }

  /** The school's masker, however old, without the database. Throws {@link NotIndexed}. */
  public Masking masking(SchoolId school) {
    Cached cached = schools.getIfPresent(school);
    if (cached == null) {
      throw new NotIndexed();
    }
    return cached.content().masking();
  }

  /** Marks the content that this came from for reading again. The caller throws the result. */
  public NotIndexed outdated(SchoolId school, Masking masking) {
    return outdate(school, content -> content.masking().equals(masking));
  }

  /**
   * Marks the school for reading again, unless newer content has come. The caller throws the
   * result.
   */
  private synchronized NotIndexed outdate(SchoolId school, Predicate<SchoolContent> isOld) {
    Cached cached = schools.getIfPresent(school);
    if (cached != null && !cached.outdated() && isOld.test(cached.content())) {
      schools.put(school, new Cached(cached.content(), cached.text(), cached.textVersion(), true));
    }
    return new NotIndexed();
  }
}
