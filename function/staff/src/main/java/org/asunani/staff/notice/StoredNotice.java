package org.asunani.staff.notice;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.asunani.db.Row;
import org.asunani.notice.Attachment;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/**
 * All that is stored of one notice.
 *
 * @param revision an edit names the one that it began from
 * @param origin null if it was typed by hand
 */
public record StoredNotice(
    String key,
    NoticeContent content,
    @Nullable Instant shownFrom,
    boolean pinned,
    @Nullable Tie tie,
    State state,
    int revision,
    @Nullable Origin origin,
    List<Attachment> attachments) {

  /** Whether students may have it and, if not, who took it from them. */
  public enum State {
    /** Not withdrawn. {@link org.asunani.notice.Visibility} says who sees it, and when. */
    ACTIVE,
    /** By a teacher, so only a teacher brings it back. */
    WITHDRAWN,
    /** Its source no longer has it, and may bring it back. */
    DROPPED,
    /** It ended with its class or its school year. */
    RETIRED,
    /**
     * Its row is deleted. Its origin stays as a tombstone, so that its source does not bring it
     * back.
     */
    ERASED
  }

  /**
   * Makes a notice the correction of another.
   *
   * @param overtaken what it was until the source changed the original; null if that has not
   *     happened
   * @param writtenOn once it is overtaken, the {@link #fingerprint} of the row that its writer saw
   */
  public record Tie(String original, @Nullable Overtaken overtaken, @Nullable String writtenOn) {
    static Tie to(String original) {
      return new Tie(original, null, null);
    }

    /** Leaves out the last day shown, since changing only that overtakes nothing. It is stored. */
    static String fingerprint(NoticeContent row) {
      String rest =
          Fingerprint.of(
              Arrays.asList(
                  row.text(),
                  row.firstDay(),
                  row.lastDay(),
                  Audience.of(row).value(),
                  row.schoolYear()));
      return row.due() == null ? rest : Fingerprint.of(List.of(rest, row.due()));
    }
  }

  enum Overtaken {
    EDIT,
    CORRECTION
  }

  static StoredNotice of(String key, NoticeContent content) {
    return new StoredNotice(key, content, null, false, null, State.ACTIVE, 0, null, List.of());
  }

  /** One that is not stored yet. */
  static StoredNotice of(String key, Notice notice) {
    String original = notice.corrects();
    Overtaken overtaken = notice.overtaken() ? Overtaken.CORRECTION : null;
    return of(key, notice.content())
        .showing(notice.shownFrom(), notice.pinned())
        .tied(original == null ? null : new Tie(original, overtaken, null));
  }

  /** From a row of notice, joined with its row of source_notice. */
  static StoredNotice read(Row row) {
    Origin origin = row.textOrNull("file_key") == null ? null : Origin.read(row);
    if (origin != null && row.textOrNull("title") == null) {
      return of(row.text("key"), requireNonNull(origin.sourceText())).in(State.ERASED).from(origin);
    }
    String original = row.textOrNull("corrects");
    Overtaken overtaken =
        row.textOrNull("overtaken") == null ? null : row.constant("overtaken", Overtaken.class);
    Tie tie = original == null ? null : new Tie(original, overtaken, row.textOrNull("written_on"));
    State state = State.ACTIVE;
    if (row.instantOrNull("withdrawn_at") != null) {
      state =
          row.bool("dropped")
              ? State.DROPPED
              : row.bool("retired") ? State.RETIRED : State.WITHDRAWN;
    }
    return new StoredNotice(
        row.text("key"),
        NoticeContent.read(row),
        row.instantOrNull("shown_from"),
        row.bool("pinned"),
        tie,
        state,
        row.integer("revision"),
        origin,
        Attachment.listedIn(row));
  }

  public Notice notice() {
    return new Notice(key, content, shownFrom, pinned, original(), isOvertaken(), attachments);
  }

  public boolean isActive() {
    return state == State.ACTIVE;
  }

  /** The key of the notice that it corrects. */
  public @Nullable String original() {
    return tie == null ? null : tie.original();
  }

  public boolean isOvertaken() {
    return tie != null && tie.overtaken() != null;
  }

  public @Nullable UUID source() {
    return origin == null ? null : origin.source();
  }

  /** Whether it stands for a row that this source still has. */
  public boolean isListedBy(UUID source) {
    return origin != null && origin.listed() && source.equals(origin.source());
  }

  /** Whether it came from a source that has been removed. */
  public boolean isOrphaned() {
    return origin != null && origin.source() == null;
  }

  public String fileKey() {
    return origin == null ? key : origin.fileKey();
  }

  /** Its source's latest row or, where that is not known, its own content. */
  public NoticeContent sourceText() {
    return origin == null || origin.sourceText() == null ? content : origin.sourceText();
  }

  /** A teacher also settles a change by editing the notice to agree. */
  public boolean hasConflict() {
    return origin != null
        && origin.textBeforeConflict() != null
        && !(isActive() && content.hasSameTextAndDays(sourceText()));
  }

  StoredNotice with(NoticeContent other) {
    return new StoredNotice(
        key, other, shownFrom, pinned, tie, state, revision, origin, attachments);
  }

  StoredNotice showing(@Nullable Instant from, boolean atTheTop) {
    return new StoredNotice(
        key, content, from, atTheTop, tie, state, revision, origin, attachments);
  }

  StoredNotice tied(@Nullable Tie to) {
    return new StoredNotice(
        key, content, shownFrom, pinned, to, state, revision, origin, attachments);
  }

  StoredNotice in(State other) {
    return new StoredNotice(
        key, content, shownFrom, pinned, tie, other, revision, origin, attachments);
  }

  StoredNotice from(@Nullable Origin other) {
    return new StoredNotice(
        key, content, shownFrom, pinned, tie, state, revision, other, attachments);
  }

  StoredNotice withAttachments(List<Attachment> files) {
    return new StoredNotice(key, content, shownFrom, pinned, tie, state, revision, origin, files);
  }

  StoredNotice settled() {
    return origin == null ? this : from(origin.withConflict(null));
  }

  /** A key that begins like this one, for a second notice. */
  public static String keyBeside(String key, Object distinction) {
    int stem = Math.min(80, key.codePointCount(0, key.length()));
    return key.substring(0, key.offsetByCodePoints(0, stem))
        + "~"
        + Fingerprint.of(List.of(key, distinction));
  }
}
