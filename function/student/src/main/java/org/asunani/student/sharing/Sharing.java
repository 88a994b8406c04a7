package org.asunani.student.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.asunani.host.FunctionHost;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.Classrooms;
import org.asunani.student.classroom.Masking;
import org.asunani.student.classroom.NotIndexed;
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

  public static final long NO_NEWS = 0;

  private static final int KEYS_REMEMBERED = 10_000;

  /** After its call, the first student's client may stall twice, and the write may be repeated. */
  private static final Duration TO_FINISH =
      FunctionHost.CLIENT_STALL.multipliedBy(2).plusSeconds(8);

  private final Mode mode;
  private final Classrooms classrooms;
  private final ModelSettings model;

  /** By key and then by view. The inner maps are never changed. */
  private final Map<String, Map<String, Streaming>> streaming = new ConcurrentHashMap<>();

  private final AtomicLong lastNews = new AtomicLong(NO_NEWS);
  private final Cache<String, Long> answered =
      CacheBuilder.newBuilder()
          .maximumSize(KEYS_REMEMBERED)
          .expireAfterWrite(Duration.ofMinutes(30))
          .build();

  public Sharing(Mode mode, Classrooms classrooms, ModelSettings model) {
    this.mode = mode;
    this.classrooms = classrooms;
    this.model = model;
  }

  /** Null if anything in it would be masked, or sharing is off. Throws {@link NotIndexed}. */
  public @Nullable Candidate candidate(SchoolId school, String text, Language language) {
    if (mode == Mode.OFF) {
      return null;
    }
    Masking masking = classrooms.masking(school);
    if (!masking.masker().find(text).isEmpty()) {
      return null;
    }
    String spelling = Sameness.spelling(text);
    String key = key(school, spelling, language);
    return new Candidate(
        school, key, text, spelling, masking, streaming.getOrDefault(key, Map.of()));
  }

  private String key(SchoolId school, String spelling, Language language) {
    String all = String.join("\n", school.value(), model.model(), language.name(), spelling);
    return Hashing.sha256().hashString(all, UTF_8).toString();
  }

  /** For a candidate whose masking admission found out of date. */
  public NotIndexed outdated(Candidate candidate) {
    return classrooms.outdated(candidate.school(), candidate.masking());
  }

  /** Lists an answer that is about to stream, for those whose class has this view. */
  public Broadcast open(Candidate candidate, String view, UUID hold) {
    String key = candidate.key();
    var broadcast = new Broadcast(model.deadline().plus(TO_FINISH), ended -> unlist(key, ended));
    streaming.compute(
        key,
        (same, others) -> {
          var all = new HashMap<String, Streaming>(others == null ? Map.of() : others);
          all.put(view, new Streaming(broadcast, hold));
          return all;
        });
    answered.put(key, lastNews.incrementAndGet());
    return broadcast;
  }

  private void unlist(String key, Broadcast ended) {
    streaming.computeIfPresent(
        key,
        (same, all) -> {
          var others = new HashMap<>(all);
          others.values().removeIf(each -> each.broadcast() == ended);
          return others.isEmpty() ? null : others;
        });
  }

  public void noteAnswered(Candidate candidate) {
    answered.asMap().putIfAbsent(candidate.key(), lastNews.incrementAndGet());
  }

  /**
   * A hint only: {@link #NO_NEWS} unless this instance has lately seen an answer to the question,
   * and a higher number each time that it starts to stream one.
   */
  public long news(SchoolId school, String text, Language language) {
    Long news = answered.getIfPresent(key(school, Sameness.spelling(text), language));
    return news == null ? NO_NEWS : news;
  }
}
