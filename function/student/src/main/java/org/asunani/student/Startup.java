package org.asunani.student;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.asunani.day.SchoolCalendar;
import org.asunani.host.Rehearsal;
import org.asunani.notice.NoticeContent;
import org.asunani.notice.Timetable;
import org.asunani.notice.Visibility;
import org.asunani.privacy.Masker;
import org.asunani.school.SchoolClass;
import org.asunani.student.prompt.GroundedPrompt;
import org.asunani.student.prompt.Prompts;
import org.asunani.student.screening.Screening;
import org.asunani.student.search.TextIndex;
import org.asunani.text.Language;

/**
 * Shortens a cold start, by doing its slow parts side by side. These threads end before any
 * request.
 */
final class Startup {
  /**
   * It is screened and gets helplines, as a call for help does, but is neither logged nor recorded.
   */
  static final Rehearsal SEARCH_FOR_HELP = new Rehearsal("/api/search", "{\"q\":\"いじめられています\"}");

  private Startup() {}

  static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task, "startup").start());
  }

  /** Waits, and throws whatever the work threw. */
  @CanIgnoreReturnValue
  static <T> T result(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(Throwables.getCausalChain(e).get(1));
      throw e;
    }
  }

  /** Loads the rules and the code that the first question would otherwise wait for. */
  static GroundedPrompt warmUp(Prompts prompts, String country, Clock clock) {
    Screening.load();
    String text = new Masker(country, List.of()).mask("あしたの持ち物");
    var notice = NoticeContent.of(text, text).notice("key");
    var notices =
        TextIndex.of(List.of(notice), Map.of(), ZoneOffset.UTC)
            // Japan's holidays need no library. Others' are loaded with their first school's index.
            .seenBy(
                new Visibility.Reader(new SchoolClass("1-A", null), LocalDate.EPOCH),
                SchoolCalendar.national("JP"),
                Timetable.EMPTY,
                clock.instant());
    return prompts.build(notices, List.of(), text, Language.JAPANESE);
  }
}
