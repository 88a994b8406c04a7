package org.asunani.student.search;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Notice;
import org.asunani.notice.Visibility;
import org.asunani.student.search.Selection.Excerpt;
import org.asunani.student.search.Selection.Space;
import org.asunani.text.Bytes;

/**
 * For each class, an order of its notices that no question changes: the surer a notice is of a
 * place in every prompt, the earlier. It only sorts what a question has selected, so an order that
 * is out of date can neither add a notice nor lose one.
 */
final class UsualOrders {
  /** A notice that is chosen even for a small share of the space stays in beside any matches. */
  private static final double[] SHARES = {0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1};

  private record Occasion(LocalDate today, int shown, int daysOff, int bytes) {}

  private record Cached(Occasion occasion, Map<String, Integer> placeOfKey) {}

  private final Map<Visibility.Reader, Cached> latest = new ConcurrentHashMap<>();

  /** Each key's place. {@code unasked} selects for a question that matches nothing. */
  Map<String, Integer> of(
      Visibility.Reader reader,
      Visible visible,
      DayCards days,
      Space space,
      Function<Space, Selection> unasked) {
    SchoolCalendar calendar = days.calendar();
    var occasion =
        new Occasion(
            days.today(),
            visible.fingerprint(),
            calendar.closuresFrom(days.today()).hashCode(),
            space.bytes());
    Cached cached = latest.get(reader);
    if (cached == null || !cached.occasion().equals(occasion)) {
      cached = new Cached(occasion, places(space, unasked));
      latest.put(reader, cached);
    }
    return cached.placeOfKey();
  }

  private static Map<String, Integer> places(Space space, Function<Space, Selection> unasked) {
    List<Notice> notices =
        DoubleStream.of(SHARES)
            .mapToObj(share -> unasked.apply(space.share(share)))
            .flatMap(selection -> selection.excerpts().stream())
            .map(Excerpt::notice)
            // Which passages of a long notice are chosen depends on the question.
            .sorted(Comparator.comparing(notice -> Bytes.of(notice.body()) > Passage.MAX_BYTES))
            .toList();
    var places = new HashMap<String, Integer>();
    notices.forEach(notice -> places.putIfAbsent(notice.key(), places.size()));
    return Map.copyOf(places);
  }
}
