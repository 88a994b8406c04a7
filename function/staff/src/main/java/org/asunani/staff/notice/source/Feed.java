package org.asunani.staff.notice.source;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import com.google.common.collect.Sets;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.fetch.FeedAddress;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.StoredJson;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.school.Audience;
import org.asunani.staff.school.Audiences;
import org.jspecify.annotations.Nullable;

/**
 * An address, and how its readings have gone. 210-subscriptions.sql explains the parts.
 *
 * @param remarks what the last reading left out
 * @param allowed marks of the personal details that were accepted, and of the remarks that were
 *     seen
 * @param failure why the last reading changed nothing
 */
public record Feed(
    UUID id,
    FeedAddress address,
    Times times,
    Seen seen,
    List<StoredMessage> remarks,
    @Nullable Review waiting,
    List<String> allowed,
    @Nullable Failure failure) {
  private static final int MAX_ALLOWED = 1000;

  /** A shorter failure may be the publisher's hiccup, and is only shown. */
  private static final Duration LASTING = Duration.ofMinutes(20);

  private static final Duration MIN_BACK_OFF = Duration.ofMinutes(20);
  private static final Duration MAX_BACK_OFF = Duration.ofHours(2);

  /**
   * When its last reading was tried and, by the database's clock, began, and when one last went
   * well.
   */
  public record Times(Instant tried, Instant began, Instant read) {}

  public record Seen(String fingerprint, Instant at, int revision) {}

  /** The sweep leaves it alone for {@code backOff} after its last try. */
  public record Failure(Instant since, StoredMessage problem, Duration backOff) {}

  public static Optional<Feed> find(Tx tx, UUID id) {
    return tx.find("SELECT * FROM feed WHERE id = ?", Feed::read, id);
  }

  public static Feed require(Tx tx, Source source) {
    return find(tx, source.id())
        .orElseThrow(
            () -> Refusal.of(Refusal.Code.NOT_FOUND, "subscription.no_address", source.name()));
  }

  /**
   * When each was last tried, unless it backs off: of the transaction's school, and the board's.
   */
  public static Map<UUID, Instant> lastTried(Tx tx, Instant now) {
    return tx.map(
        """
        SELECT id, tried_at FROM feed
        WHERE problem IS NULL OR tried_at + back_off_seconds * interval '1 second' <= ?
        """,
        row -> row.uuid("id"),
        row -> row.instant("tried_at"),
        now);
  }

  /**
   * Sends it to the back of the sweep's queue, so that a feed which crashes one sweep cannot crash
   * them all. False if another reading has come first.
   */
  public static boolean claim(Tx tx, UUID id, Instant lastTried, Instant now) {
    return tx.update(
            "UPDATE feed SET tried_at = ? WHERE id = ? AND tried_at = ?", now, id, lastTried)
        == 1;
  }

  /** A reading in flight then finds no feed, and is dropped. */
  public static void delete(Tx tx, UUID id) {
    tx.update("DELETE FROM feed WHERE id = ?", id);
  }

  /** Whether its last version was undone, or replaced by a file. */
  public boolean isUndoneIn(Source source) {
    return source.revision() != seen.revision();
  }

  /** What a form carries, so that it overrides no newer address or undo. */
  public List<Object> asShown(Source source) {
    return List.of(id, address.secret(), source.revision());
  }

  /**
   * Of the transaction's school, and the board's: those that fail, wait or have an unseen remark.
   * It loads none, since a version that waits may be megabytes.
   */
  static Set<UUID> needingAttention(Tx tx) {
    return Set.copyOf(
        tx.list(
            """
            SELECT id FROM feed WHERE waiting IS NOT NULL OR problem IS NOT NULL OR EXISTS (
              SELECT FROM jsonb_array_elements(remarks -> 'all') remark
              WHERE remark ->> 'mark' IS NOT NULL AND remark ->> 'mark' <> ALL (allowed))
            """,
            row -> row.uuid("id")));
  }

  /** Of the remarks that have come since a person subscribed, and that nobody has checked. */
  public Set<String> unseenMarks() {
    return Sets.difference(remarkMarks(), Set.copyOf(allowed));
  }

  static Write<Feed> markSeen(Source source, String mark) {
    return Sources.write(
        source,
        "subscription.seen",
        (change, locked) -> {
          Feed feed = require(change.tx(), locked);
          return feed.allowing(Sets.intersection(feed.remarkMarks(), Set.of(mark)))
              .save(change.tx(), locked.school());
        });
  }

  Set<String> remarkMarks() {
    return remarks.stream().map(StoredMessage::mark).filter(Objects::nonNull).collect(toSet());
  }

  /** After a new version with the same rows, which must not look like an undo. */
  static void followVersion(Tx tx, Source before, Source after) {
    tx.update(
        "UPDATE feed SET seen_revision = ? WHERE id = ? AND seen_revision = ?",
        after.revision(),
        before.id(),
        before.revision());
  }

  /**
   * A person's approval of a held update.
   *
   * @param shown the {@link #fingerprint} of the feed that they saw
   * @param marks which of the flagged items may be published
   */
  public static Write<Feed> accept(
      Source source, String shown, boolean removal, Predicate<String> marks) {
    return Sources.write(
        source,
        "subscription.accepted",
        (change, locked) -> {
          Feed feed = require(change.tx(), locked);
          Review waiting = feed.waiting;
          Fingerprint.require(shown, feed.seen.fingerprint(), Source.CHANGED);
          if (waiting == null || feed.isUndoneIn(locked)) {
            throw Refusal.of(Refusal.Code.CONFLICT, Source.CHANGED);
          }
          return feed.allowing(
                  waiting.flags().stream().map(Review.Flag::mark).filter(marks).toList())
              .offer(change.tx(), change.now(), locked, waiting.version(), waiting.flags(), removal)
              .save(change.tx(), locked.school());
        });
  }

  /** Changes with each new version that is read. */
  public String fingerprint() {
    return Fingerprint.of(seen.fingerprint());
  }

  /** How its last reading ended, in a sentence. */
  Message outcome() {
    if (failure != null) {
      return Message.of("subscription.failed");
    }
    return waiting == null ? Message.of("subscription.read") : waiting.summary();
  }

  boolean keepsFailing() {
    return failure != null && !times.tried().isBefore(failure.since().plus(LASTING));
  }

  /**
   * Each failure in a row doubles the back-off, and a person's own try starts it afresh.
   *
   * @param retryAfter what the server asked for
   */
  Feed failed(
      Instant began, Instant now, StoredMessage problem, Duration retryAfter, boolean byHand) {
    Duration doubled =
        failure == null || byHand ? Duration.ZERO : failure.backOff().multipliedBy(2);
    Duration wanted = Comparators.max(MIN_BACK_OFF, Comparators.max(doubled, retryAfter));
    var failing =
        new Failure(
            failure == null ? now : failure.since(),
            problem,
            Comparators.min(wanted, MAX_BACK_OFF));
    var tried = new Times(now, began, times.read());
    return new Feed(id, address, tried, seen, remarks, waiting, allowed, failing);
  }

  Feed succeeded(Times when, Seen what, SourceRows incoming) {
    var next = new Feed(id, address, when, what, incoming.remarks(), null, allowed, null);
    return next.forgetting(Sets.difference(remarkMarks(), next.remarkMarks()));
  }

  /**
   * Details that have left the feed wait again if they return, since a teacher may have had them
   * taken out.
   */
  Feed forgetting(Set<String> marks) {
    List<String> left = allowed.stream().filter(mark -> !marks.contains(mark)).toList();
    return new Feed(id, address, times, seen, remarks, waiting, left, failure);
  }

  Feed allowing(Collection<String> marks) {
    List<String> all =
        Stream.concat(marks.stream(), allowed.stream()).distinct().limit(MAX_ALLOWED).toList();
    return new Feed(id, address, times, seen, remarks, waiting, all, failure);
  }

  /**
   * Publishes the part of a version that needs no approval, and holds the rest. The source must be
   * locked.
   */
  Feed offer(
      Tx tx,
      Instant now,
      Source source,
      SourceRows version,
      List<Review.Flag> flags,
      boolean mayRemoveMost) {
    SourceRows current = Version.current(tx, source);
    var rest =
        new Review(
            version,
            mayRemoveMost
                ? List.of()
                : Review.going(current, version, source.reader(tx).today(now)),
            flags.stream().filter(flag -> !allowed.contains(flag.mark())).toList());
    int revision =
        rest.going().isEmpty()
            ? Sources.take(tx, now, source, rest.withoutFlagged(current, spelling(tx, source)), "")
                .revision()
            : source.revision();
    boolean waits = !rest.going().isEmpty() || !rest.flags().isEmpty();
    var taken = new Seen(seen.fingerprint(), seen.at(), revision);
    return new Feed(id, address, times, taken, remarks, waits ? rest : null, allowed, failure);
  }

  /** Spells a file's audiences as the source's versions have them. */
  private static UnaryOperator<Audience> spelling(Tx tx, Source source) {
    SchoolId school = source.school();
    if (school == null) {
      return UnaryOperator.identity();
    }
    var audiences = new Audiences(tx, school);
    return typed -> audiences.resolve(typed).orElse(typed);
  }

  Feed save(Tx tx, @Nullable SchoolId school) {
    tx.update(
        """
        INSERT INTO feed (id, school_id, address, tried_at, began_at, read_at, seen, seen_at,
                          seen_revision, remarks, waiting, allowed, failing_since, problem,
                          back_off_seconds)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?::jsonb, ?::jsonb, ?, ?, ?::jsonb, ?)
        ON CONFLICT (id) DO UPDATE SET address = excluded.address, tried_at = excluded.tried_at,
          began_at = excluded.began_at, read_at = excluded.read_at, seen = excluded.seen,
          seen_at = excluded.seen_at, seen_revision = excluded.seen_revision,
          remarks = excluded.remarks, waiting = excluded.waiting, allowed = excluded.allowed,
          failing_since = excluded.failing_since, problem = excluded.problem,
          back_off_seconds = excluded.back_off_seconds
        """,
        id,
        school,
        address.secret(),
        times.tried(),
        times.began(),
        times.read(),
        seen.fingerprint(),
        seen.at(),
        seen.revision(),
        StoredMessage.json(remarks),
        StoredJson.of(waiting),
        allowed.toArray(String[]::new),
        failure == null ? null : failure.since(),
        failure == null ? null : StoredJson.of(failure.problem()),
        failure == null ? 0 : failure.backOff().toSeconds());
    return this;
  }

  private static Feed read(Row row) {
    StoredMessage problem = StoredJson.read(row, "problem", StoredMessage.class);
    return new Feed(
        row.uuid("id"),
        FeedAddress.stored(row.text("address")),
        new Times(row.instant("tried_at"), row.instant("began_at"), row.instant("read_at")),
        new Seen(row.text("seen"), row.instant("seen_at"), row.integer("seen_revision")),
        StoredMessage.all(row, "remarks"),
        StoredJson.read(row, "waiting", Review.class),
        row.texts("allowed"),
        problem == null
            ? null
            : new Failure(
                row.instant("failing_since"),
                problem,
                Duration.ofSeconds(row.integer("back_off_seconds"))));
  }
}
