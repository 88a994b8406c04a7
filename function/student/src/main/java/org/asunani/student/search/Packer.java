package org.asunani.student.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.asunani.notice.Notice;
import org.asunani.student.search.Selection.Excerpt;
import org.asunani.student.search.Selection.Space;
import org.asunani.student.search.Selection.Tie;
import org.asunani.text.Bytes;
import org.jspecify.annotations.Nullable;

/** Fills a prompt's room with the passages it is offered, and keeps corrections with originals. */
final class Packer {
  /** Stands where part of a notice is left out. */
  private static final String GAP = "\n…\n";

  private static final int GAP_BYTES = Bytes.of(GAP);

  /** After this many offers in a row that did not fit, a share counts as full. */
  private static final int MAX_MISSES = 8;

  /** A correction or a leader comes whole, if it has no more passages than this. */
  private static final int WHOLE_CORRECTION_PASSAGES = 3;

  private final Visible visible;
  private final SchoolNotices school;
  private final Ranking ranking;
  private final Space space;
  private final BitSet passages = new BitSet();

  /** By key, in the order in which they were taken. */
  private final Map<String, Taken> taken = new LinkedHashMap<>();

  /** The likely corrections whose labels have been paid for. */
  private final Set<Integer> labelled = new HashSet<>();

  private boolean includesGuesses;
  private int left;
  private int reserved;
  private int misses;

  /** A timetable day has no number in the index. */
  private record Taken(Notice notice, int number) {
    static final int TIMETABLE = -1;
  }

  Packer(Ranking ranking, Space space) {
    this.visible = ranking.visible;
    this.school = visible.school;
    this.ranking = ranking;
    this.space = space;
    this.left = space.bytes();
  }

  /** The offers that follow may use this share of the room that is left. */
  void allow(double share) {
    reserved = (int) (left * (1 - share));
    misses = 0;
  }

  int count() {
    return taken.size();
  }

  boolean isFull() {
    return misses >= MAX_MISSES;
  }

  void offer(Notice timetableDay) {
    if (!taken.containsKey(timetableDay.key())
        && spend(space.headingBytes().applyAsInt(timetableDay) + Bytes.of(timetableDay.body()))) {
      taken.put(timetableDay.key(), new Taken(timetableDay, Taken.TIMETABLE));
    }
  }

  void offer(int passage) {
    int notice = school.noticeOf[passage];
    if (!visible.has(notice) || passages.get(passage)) {
      return;
    }
    if (has(notice)) {
      take(List.of(passage));
      return;
    }
    takeWithFamily(notice, passage);
    if (includesGuesses && has(notice)) {
      addLikely(notice);
    }
  }

  /** Adds the likely corrections and originals of what has been taken, and of all later offers. */
  void includeGuesses() {
    includesGuesses = true;
    for (Taken one : List.copyOf(taken.values())) {
      if (one.number() != Taken.TIMETABLE) {
        addLikely(one.number());
      }
    }
  }

  private void takeWithFamily(int notice, int passage) {
    List<Integer> family = visible.stored.family(notice);
    if (!take(passagesOf(family, passage)) && family.size() > 1 && reserved == 0) {
      // If they do not all fit, the latest correction may go in alone. An older text may not.
      int latest = family.get(0);
      if (visible.stored.correctionsOf(latest).isEmpty() && !has(latest)) {
        take(passagesOf(List.of(latest), passage));
      }
    }
  }

  private void addLikely(int notice) {
    List<Integer> family = visible.likely().family(notice);
    for (int member : family) {
      if (!has(member)) {
        takeWithFamily(member, ranking.bestPassage(member));
      }
    }
    for (int member : family) {
      Integer original = visible.likely().originalOf(member);
      boolean guessed = original != null && visible.stored.originalOf(member) == null;
      if (guessed && has(member) && !labelled.contains(member) && spend(space.tieBytes())) {
        labelled.add(member);
      }
    }
  }

  /** Whether some passage of the notice has been taken. */
  boolean has(int notice) {
    int first = passages.nextSetBit(school.firstPassage[notice]);
    return first >= 0 && first < school.firstPassage[notice + 1];
  }

  /** Those not yet taken, of the offered passage and one for each other notice. */
  private List<Integer> passagesOf(List<Integer> notices, int offered) {
    var wanted = new ArrayList<Integer>();
    for (int member : notices) {
      int first = school.firstPassage[member];
      int end = school.firstPassage[member + 1];
      boolean leads =
          visible.stored.originalOf(member) != null
              || !visible.stored.overtakenBy(member).isEmpty();
      if (leads && end - first <= WHOLE_CORRECTION_PASSAGES) {
        for (int p = first; p < end; p++) {
          wanted.add(p);
        }
      } else {
        wanted.add(offered >= first && offered < end ? offered : ranking.bestPassage(member));
      }
    }
    wanted.removeIf(passages::get);
    return wanted;
  }

  /** All or none. A notice's passages are next to each other in the list. */
  private boolean take(List<Integer> wanted) {
    int bytes = 0;
    int previous = -1;
    for (int p : wanted) {
      int notice = school.noticeOf[p];
      int gap = school.firstPassage[notice + 1] - school.firstPassage[notice] > 1 ? GAP_BYTES : 0;
      bytes += school.passages.get(p).bytes() + gap;
      if (notice != previous && !has(notice)) {
        bytes += space.headingBytes().applyAsInt(visible.notice(notice)) + gap;
        bytes += visible.notice(notice).corrects() == null ? 0 : space.tieBytes();
      }
      previous = notice;
    }
    if (!spend(bytes)) {
      return false;
    }
    for (int p : wanted) {
      int notice = school.noticeOf[p];
      passages.set(p);
      taken.put(visible.notice(notice).key(), new Taken(visible.notice(notice), notice));
    }
    return true;
  }

  private boolean spend(int bytes) {
    if (bytes > left - reserved) {
      misses++;
      return false;
    }
    left -= bytes;
    misses = 0;
    return true;
  }

  /** {@code matched} is how many of the first taken were chosen for the question. */
  Selection selection(int matched) {
    var ordered = new LinkedHashSet<Taken>();
    int matches = 0;
    int place = 0;
    for (Taken one : taken.values()) {
      if (one.number() == Taken.TIMETABLE) {
        ordered.add(one);
      } else {
        visible.likely().family(one.number()).stream()
            .filter(this::has)
            .forEach(member -> ordered.add(new Taken(visible.notice(member), member)));
      }
      if (++place == matched) {
        matches = ordered.size();
      }
    }
    return new Selection(ranking.days, matches, ordered.stream().map(this::excerpt).toList());
  }

  private Excerpt excerpt(Taken one) {
    return one.number() == Taken.TIMETABLE
        ? new Excerpt(one.notice(), one.notice().body(), null)
        : new Excerpt(one.notice(), text(one), tie(one.number()));
  }

  private @Nullable Tie tie(int notice) {
    if (labelled.contains(notice)) {
      return tie(Tie.Kind.LIKELY_CORRECTS, visible.likely().originalOf(notice));
    }
    Integer leader = visible.stored.leaderOf(notice);
    return leader != null
        ? tie(Tie.Kind.OVERTAKEN_BY, leader)
        : tie(Tie.Kind.CORRECTS, visible.stored.originalOf(notice));
  }

  private @Nullable Tie tie(Tie.Kind kind, @Nullable Integer other) {
    return other != null && has(other) ? new Tie(kind, visible.notice(other).key()) : null;
  }

  private String text(Taken one) {
    String body = one.notice().body();
    int first = school.firstPassage[one.number()];
    int end = school.firstPassage[one.number() + 1];
    if (passages.nextClearBit(first) >= end) {
      return body;
    }
    var text = new StringBuilder();
    for (int p = first; p < end; p++) {
      if (passages.get(p)) {
        text.append(body, school.passages.get(p).start(), school.passages.get(p).end());
      } else if (p == first || passages.get(p - 1)) {
        text.append(GAP);
      }
    }
    return text.toString();
  }
}
