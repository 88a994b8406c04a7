package org.asunani.student.search;

import com.google.common.primitives.ImmutableIntArray;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.asunani.notice.CorrectionCue;
import org.asunani.notice.Notice;
import org.asunani.student.dates.DayKeys;
import org.asunani.student.dates.NoticeDays;
import org.asunani.text.Folding;

/**
 * What a notice is about, for guessing which corrects which.
 *
 * @param subject the terms of its title, without the cues, in order
 * @param opening those and the terms at the start of its text
 */
record Profile(ImmutableIntArray subject, ImmutableIntArray opening, Set<Integer> days) {
  static Profile of(Notice notice, ZoneId zone) {
    String start = notice.title() + "\n" + CorrectionCue.opening(notice);
    var named = new HashSet<Integer>();
    Stream.of(notice.firstDay(), notice.due())
        .filter(Objects::nonNull)
        .forEach(day -> named.add(DayKeys.exact(day)));
    new NoticeDays(notice, zone).read(Folding.fold(start), (key, inRange) -> named.add(key));
    return new Profile(terms(notice.title()), terms(start), Set.copyOf(named));
  }

  private static ImmutableIntArray terms(String text) {
    return ImmutableIntArray.copyOf(
        Terms.telling(CorrectionCue.withoutCues(text)).stream()
            .mapToInt(Integer::intValue)
            .sorted());
  }
}
