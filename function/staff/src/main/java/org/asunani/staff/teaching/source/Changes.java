package org.asunani.staff.teaching.source;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.teaching.notice.NoticeClosures;
import org.asunani.staff.teaching.notice.NoticeRoom;
import org.asunani.staff.teaching.source.Tracked.State;
import org.jspecify.annotations.Nullable;

/** What a version, an undo or a settled clash does to each notice. */
public final class Changes {
  /** What happens to one notice, with what most needs a teacher's eye first. */
  public enum Effect {
    /** The source changed what a teacher had edited. The edit is kept, and the teacher asked. */
    CLASH,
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
   * @param notice as it will be; if it is gone, as it was
   * @param other the words that it had if it is changed, or the source's if an edit is kept
   */
  public record Item(int line, Notice notice, Effect effect, @Nullable Notice other) {
    public boolean keepsAnEdit() {
      return effect == Effect.CLASH || effect == Effect.EDITED;
    }

    /** Without what a teacher has made of it. */
    public Notice inTheFile() {
      return keepsAnEdit() && other != null ? other : notice;
    }

    /** Whether students get words of the file that they did not have. */
    boolean publishes() {
      return effect == Effect.NEW || effect == Effect.CHANGED || effect == Effect.CLASH;
    }
  }

  private record Step(@Nullable Tracked before, Tracked after) {}

  private final List<Item> items = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();

  Changes() {}

  /** In the file's order, and then those that are gone. */
  public List<Item> items() {
    return items;
  }

  /** By their effects' order. */
  public List<Item> mostNotableFirst() {
    return items.stream().sorted(Comparator.comparing(Item::effect)).toList();
  }

  public long count(Effect effect) {
    return items.stream().filter(item -> item.effect() == effect).count();
  }

  /** The counts in words. It holds none of a notice's text, so it may go into the audit trail. */
  public Message outcome() {
    Message all =
        Message.of(
            "source.outcome", count(Effect.NEW), count(Effect.CHANGED), count(Effect.UNCHANGED));
    for (Effect effect : List.of(Effect.GONE, Effect.WITHDRAWN, Effect.EDITED, Effect.CLASH)) {
      if (count(effect) > 0) {
        all = Message.naming("source.also", effect, all, count(effect));
      }
    }
    return all;
  }

  /** {@code said} stands in for the words of a notice that is erased. */
  void add(int line, @Nullable Tracked before, Tracked after, @Nullable Wording said) {
    if (!after.equals(before)) {
      steps.add(new Step(before, after));
    }
    Notice notice = after.notice();
    Notice was = before == null || before.state() != State.STANDING ? null : before.notice();
    Notice theirs = said == null ? null : said.notice(after.key(), notice);
    if (after.state() == State.DROPPED) {
      if (was != null) {
        items.add(new Item(line, was, Effect.GONE, null));
      }
    } else if (notice == null || after.state() != State.STANDING) {
      if (theirs != null) {
        items.add(new Item(line, theirs, Effect.WITHDRAWN, null));
      }
    } else if (after.clashFrom() != null) {
      items.add(new Item(line, notice, Effect.CLASH, theirs));
    } else if (was == null) {
      items.add(new Item(line, notice, Effect.NEW, null));
    } else if (!notice.equals(was)) {
      items.add(new Item(line, notice, Effect.CHANGED, was));
    } else if (after.isEdited()) {
      items.add(new Item(line, notice, Effect.EDITED, theirs));
    } else {
      items.add(new Item(line, notice, Effect.UNCHANGED, null));
    }
  }

  /** Whether a teacher has something to settle once these are stored. */
  boolean leavesAClash() {
    return steps.stream().anyMatch(step -> step.after().clashFrom() != null);
  }

  /** Whether most of the notices that were there go. */
  boolean dropMost() {
    return 2 * count(Effect.GONE) > items.size() - count(Effect.NEW);
  }

  boolean isEmpty() {
    return steps.isEmpty();
  }

  /** What goes makes room for what comes, as a notice that has ended does. */
  void requireRoom(Tx tx, School school, Instant now) {
    LocalDate yesterday = school.today(now).minusDays(1);
    List<Notice> incoming = new ArrayList<>();
    for (Tracked each : changedRows().toList()) {
      Notice notice = Objects.requireNonNull(each.notice());
      incoming.add(
          each.state() == State.STANDING
              ? notice
              : Wording.of(notice).until(yesterday).notice(each.key(), notice));
    }
    if (!incoming.isEmpty()) {
      NoticeRoom.require(tx, school, now, incoming);
    }
  }

  /** A class may have been deleted since a version named it. */
  void requireClasses(Tx tx, SchoolId school) {
    List<String> known = new Audiences(tx, school).classNames();
    for (Item item : items) {
      String name = item.notice().className();
      if (name != null && !known.contains(name)) {
        throw Refusal.of(Refusal.Code.CONFLICT, "source.class_gone", name);
      }
    }
  }

  void store(Tx tx, SchoolId school, Instant now) {
    Tracked.storeRows(tx, school, now, changedRows().toList());
    Tracked.storeSaid(tx, school, steps.stream().map(Step::after).toList());
    NoticeClosures.follow(tx, school, now);
  }

  /** What storing them would do to the closures that follow notices. */
  NoticeClosures.Outlook closures(Tx tx, School school) {
    return new NoticeClosures(tx, school)
        .after(
            items.stream()
                .filter(item -> item.effect() != Effect.GONE && item.effect() != Effect.WITHDRAWN)
                .map(Item::notice)
                .toList(),
            items.stream()
                .filter(item -> item.effect() == Effect.GONE)
                .map(item -> item.notice().key())
                .toList());
  }

  private Stream<Tracked> changedRows() {
    return steps.stream()
        .filter(step -> step.after().differsInRowFrom(step.before()))
        .map(Step::after);
  }
}
