package org.asunani.student.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import com.google.common.hash.Hashing;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.asunani.host.FunctionHost;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.Masking;
import org.asunani.student.classroom.NotIndexed;
import org.asunani.student.classroom.SchoolIndexes;
import org.asunani.student.model.ModelSettings;
import org.asunani.student.sharing.Candidate.Streaming;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/** What this instance knows of the questions whose answers classmates may share. */
public final class Sharing {
  /** The values of {@code ASUNANI_SHARED_ANSWERS}. */
  public enum Mode {
    ON,
    OFF
  }

  public static final long NO_ANSWER = 0;

  private static final int KEYS_REMEMBERED = 10_000;

  /** After its call, the first student's client may stall twice, and the write may be repeated. */
  private static final Duration TO_FINISH =
      FunctionHost.CLIENT_STALL.multipliedBy(2).plusSeconds(8);

  private final Mode mode;
  private final SchoolIndexes indexes;
  private final ModelSettings model;

  /** By the question's key and the class's view. Guarded by this. */
  private final Table<String, String, Streaming> streaming = HashBasedTable.create();

  private final AtomicLong answerNumbers = new AtomicLong(NO_ANSWER);
  private final Cache<String, Long> answered =
      CacheBuilder.newBuilder()
          .maximumSize(KEYS_REMEMBERED)
          .expireAfterWrite(Duration.ofMinutes(30))
          .build();

  public Sharing(Mode mode, SchoolIndexes indexes, ModelSettings model) {
    this.mode = mode;
    this.indexes = indexes;
    this.model = model;
  }

  /** Null if anything in it would be masked, or sharing is off. Throws {@link NotIndexed}. */
  public @Nullable Candidate candidate(SchoolId school, String text, Language language) {
    if (mode == Mode.OFF) {
      return null;
    }
    Masking masking = indexes.masking(school);
    if (!masking.masker().find(text).isEmpty()) {
      return null;
    }
    String spelling = Sameness.spelling(text);
    String key = key(school, spelling, language);
    return new Candidate(school, key, text, spelling, masking, streams(key));
  }

  private synchronized Map<String, Streaming> streams(String key) {
    return Map.copyOf(streaming.row(key));
  }

  private String key(SchoolId school, String spelling, Language language) {
    String all = String.join("\n", school.value(), model.model(), language.name(), spelling);
    return Hashing.sha256().hashString(all, UTF_8).toString();
  }

  /** For a candidate whose masking admission found out of date. */
  public NotIndexed outdated(Candidate candidate) {
    return indexes.outdated(candidate.school(), candidate.masking());
  }

  /** Lists an answer that is about to stream, for those whose class has this view. */
  public synchronized Broadcast open(Candidate candidate, String view, UUID hold) {
    String key = candidate.key();
    var broadcast = new Broadcast(model.deadline().plus(TO_FINISH), ended -> unlist(key, ended));
    streaming.put(key, view, new Streaming(broadcast, hold));
    answered.put(key, answerNumbers.incrementAndGet());
    return broadcast;
  }

  private synchronized void unlist(String key, Broadcast ended) {
    streaming.row(key).values().removeIf(each -> each.broadcast() == ended);
  }

  public void noteAnswered(Candidate candidate) {
    answered.asMap().putIfAbsent(candidate.key(), answerNumbers.incrementAndGet());
  }

  /**
   * A hint only: {@link #NO_ANSWER} unless this instance has lately seen an answer to the question,
   * and a higher number each time that it starts to stream one.
   */
  public long latestAnswer(SchoolId school, String text, Language language) {
    return answered.asMap().getOrDefault(key(school, Sameness.spelling(text), language), NO_ANSWER);
  }
}
