package org.asunani.staff.notice.source;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.asunani.notice.Notice;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.notice.PersonalDetails;
import org.jspecify.annotations.Nullable;

/** What a version or an undo does to each notice: in the file's order, and then those that go. */
public record Changes(List<OfNotice> items) {
  /** What happens to one notice, the most important first. */
  public enum Effect {
    /** The source changes what a teacher had edited or corrected, and the teacher will be asked. */
    CONFLICT,
    GONE,
    CHANGED,
    NEW,
    /** It stays as a teacher edited it, and the source says nothing new of it. */
    EDITED,
    /** It stays withdrawn or erased. */
    WITHDRAWN,
    UNCHANGED
  }

  /**
   * One notice's part.
   *
   * @param line where the file has it; 0 for one that the file lacks
   * @param notice in the file's words; if it is gone, as it was
   * @param shown what students have until now, where that is something else
   */
  public record OfNotice(int line, Notice notice, Effect effect, @Nullable Notice shown) {
    /** Whether it takes from students, or changes, something that they have. */
    public boolean touches() {
      return effect.compareTo(Effect.CHANGED) <= 0;
    }
  }

  /** By their effects' order. */
  public List<OfNotice> mostNotableFirst() {
    return items.stream().sorted(Comparator.comparing(OfNotice::effect)).toList();
  }

  public long count(Effect effect) {
    return items.stream().filter(item -> item.effect() == effect).count();
  }

  /** The counts in words. It holds none of a notice's text, so it may go into the audit trail. */
  public Message outcome() {
    Message all =
        Message.of(
            "source.outcome", count(Effect.NEW), count(Effect.CHANGED), count(Effect.UNCHANGED));
    for (Effect effect : List.of(Effect.GONE, Effect.WITHDRAWN, Effect.EDITED, Effect.CONFLICT)) {
      if (count(effect) > 0) {
        all = Message.naming("source.also", effect, all, count(effect));
      }
    }
    return all;
  }

  /** Slow on a large file, so it is done with no transaction open. */
  public Review review(PersonalDetails rules, LocalDate today) {
    SourceRows next = rows(it -> it.effect() != Effect.GONE);
    SourceRows unpublished =
        rows(it -> it.effect() == Effect.NEW || (it.touches() && it.effect() != Effect.GONE));
    return new Review(
        next,
        Review.going(rows(it -> it.effect() != Effect.NEW), next, today),
        Review.flags(rules, SourceRows.EMPTY, unpublished, Integer.MAX_VALUE));
  }

  private SourceRows rows(Predicate<OfNotice> wanted) {
    return SourceRows.EMPTY.with(
        items.stream()
            .filter(wanted)
            .map(it -> new SourceRow(it.line(), it.notice().key(), it.notice().content(), false))
            .toList());
  }
}
