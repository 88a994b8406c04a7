package org.asunani.student.search;

import static com.google.common.collect.Comparators.greatest;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Streams;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Notice;
import org.asunani.notice.Visibility;
import org.asunani.prompt.Prompt.Turn;
import org.asunani.school.SchoolClass;
import org.jspecify.annotations.Nullable;

/**
 * What one class may see at one moment; nothing else comes out of it. In every list a correction
 * stands before what it corrects, and an overtaken text right after its leader.
 */
public final class ClassNotices {
  private static final int SEARCH_RESULTS = 10;
  private static final int TIMETABLE_RESULTS = 2;
  private static final int LISTED = 30;
  private static final int CORRECTIONS = 10;

  /**
   * At most 30 notices of a list.
   *
   * @param next how many of the list come before its next page; null on the last
   */
  public record Page(List<Notice> notices, @Nullable Integer next) {}

  private final Visible visible;
  private final SchoolNotices school;
  private final Visibility.Reader reader;
  private final DayCards days;
  private final LocalDateTime now;

  ClassNotices(
      Visible visible, Visibility.Reader reader, SchoolCalendar calendar, LocalDateTime now) {
    this.visible = visible;
    this.school = visible.school;
    this.reader = reader;
    this.days =
        new DayCards(calendar, now.toLocalDate(), day -> visible.text().renderings.termsOf(day));
    this.now = now;
  }

  /** Students also ask about days gone by. A class's calendar must be right from this one on. */
  public static LocalDate firstKnownDay(LocalDate today) {
    return today.minusMonths(2);
  }

  public SchoolCalendar calendar() {
    return days.calendar();
  }

  public SchoolClass schoolClass() {
    return reader.schoolClass();
  }

  public DayCards cards() {
    return days;
  }

  /** In the school's time zone. */
  public LocalDateTime now() {
    return now;
  }

  public LocalDate today() {
    return now.toLocalDate();
  }

  /** The first school day after today, if there is one in sight. */
  public Optional<LocalDate> nextSchoolDay() {
    return calendar().nextSchoolDay(today());
  }

  /** The best ten for the query's words and days, timetable days included. */
  public List<Notice> search(String query) {
    Ranking ranking = new Ranking(visible, days, query, List.of(), now);
    AskedCards asked = AskedCards.of(ranking);
    if (ranking.days.isEmpty() && asked.cards().isEmpty()) {
      List<Notice> lessons = lessonsAbout(query);
      asked = new AskedCards(lessons, ranking.asksFor(lessons, Set.of()));
    }
    List<Notice> cards = asked.cards().stream().limit(TIMETABLE_RESULTS).toList();
    int room = SEARCH_RESULTS - cards.size();
    List<Integer> best = listed(Arrays.stream(ranking.bestNotices(SEARCH_RESULTS)), room);
    var found = new ArrayList<>(notices(withGuesses(best, room)));
    found.addAll(asked.first() ? 0 : found.size(), cards);
    return List.copyOf(found);
  }

  /** Puts likely corrections first. One that was not found itself comes only into spare room. */
  private List<Integer> withGuesses(List<Integer> found, int room) {
    var ordered = new LinkedHashSet<Integer>();
    found.forEach(notice -> ordered.addAll(visible.likely().family(notice)));
    ordered.stream()
        .filter(notice -> !found.contains(notice))
        .skip(room - found.size())
        .toList()
        .forEach(ordered::remove);
    return List.copyOf(ordered);
  }

  private List<Notice> lessonsAbout(String query) {
    Set<Integer> wanted = Terms.tellingAsWritten(query);
    return days.week().stream()
        .filter(day -> !Collections.disjoint(wanted, days.terms(day)))
        .toList();
  }

  /**
   * The pinned, then those whose days are not over, soonest first, then the undated, and last those
   * of a day gone that name a day to come.
   */
  public Page pinnedAndComing(int offset) {
    return page(
        Streams.concat(
            Arrays.stream(school.pinned),
            Arrays.stream(school.dated).filter(n -> endsFrom(n, today())),
            Arrays.stream(school.undated),
            Arrays.stream(school.dated).filter(n -> !school.hasPassed(n, today()))),
        offset);
  }

  /**
   * The first of those whose own days include this one, that are due on it, or whose text names it.
   */
  public Page on(LocalDate day) {
    float[] written = school.days.coming(day, 1);
    visible.keepByDay(written);
    IntStream named = Arrays.stream(Best.of(written, LISTED + 1)).map(p -> school.noticeOf[p]);
    IntStream during =
        Arrays.stream(school.dated)
            .takeWhile(n -> !requireNonNull(school.notices.get(n).content().day()).isAfter(day))
            .filter(
                n ->
                    !requireNonNullElse(school.notices.get(n).lastDay(), LocalDate.MIN)
                        .isBefore(day));
    return page(IntStream.concat(named, during), 0);
  }

  /** Those whose due day is not over, soonest first. A correction takes nothing out of this. */
  public List<Notice> due() {
    return visible
        .all()
        .mapToObj(visible::notice)
        .filter(notice -> notice.due() != null && !notice.due().isBefore(today()))
        .sorted(comparing(notice -> requireNonNull(notice.due())))
        .toList();
  }

  public List<NamedDay> namedDays() {
    return NamedDay.among(visible, today());
  }

  /** All that have a day or a due day of their own, but those that a leader has overtaken. */
  public List<Notice> dated() {
    return notices(Arrays.stream(school.dated).filter(visible::standsAlone).boxed().toList());
  }

  /** Those that were updated last, newest first. */
  public List<Notice> recent() {
    Stream<Integer> all = visible.all().filter(visible::standsAlone).boxed();
    return notices(all.collect(greatest(LISTED, comparing(n -> school.parsed.get(n).updated))));
  }

  /** When students could first read it as it now stands. Empty for a day of the timetable. */
  public Optional<Instant> updated(Notice notice) {
    return numberOf(notice.key()).map(number -> school.parsed.get(number).updated);
  }

  /** A notice, or a day of the timetable by a key such as {@code timetable:2027-01-20}. */
  public Optional<Notice> find(String key) {
    return numberOf(key).map(visible::notice).or(() -> days.find(key));
  }

  /**
   * The day that this stands for, if it is a day of the timetable and no notice of the school's.
   */
  public Optional<LocalDate> dayOf(Notice card) {
    return numberOf(card.key()).isPresent() ? Optional.empty() : DayCards.dateOf(card.key());
  }

  /** The notice that this one corrects. */
  public Optional<Notice> originalOf(Notice notice) {
    return numberOf(notice.key()).map(visible.stored::originalOf).map(visible::notice);
  }

  /** The source's notice that has changed since this, a teacher's text, was written. */
  public Optional<Notice> leaderOf(Notice notice) {
    return numberOf(notice.key()).map(visible.stored::leaderOf).map(visible::notice);
  }

  /** At most ten of the texts that were written before this notice changed. */
  public List<Notice> overtakenBy(Notice leader) {
    return tied(leader, number -> visible.stored.overtakenBy(number).stream());
  }

  /** At most ten of the notices that win over this one, each before what it wins over. */
  public List<Notice> correctionsOf(Notice notice) {
    return tied(
        notice,
        number ->
            visible.stored.family(number).stream()
                .takeWhile(member -> !member.equals(number))
                .filter(visible::standsAlone));
  }

  /** At most ten that are only guessed to correct it. */
  public List<Notice> likelyCorrectionsOf(Notice notice) {
    return tied(
        notice,
        number ->
            visible.likely().correctionsOf(number).stream()
                .filter(correction -> visible.stored.originalOf(correction) == null));
  }

  private List<Notice> tied(Notice notice, Function<Integer, Stream<Integer>> others) {
    return notices(numberOf(notice.key()).stream().flatMap(others).limit(CORRECTIONS).toList());
  }

  /** The notices and timetable days for a prompt, as far as the room allows. */
  public Selection select(String question, List<Turn> history, Selection.Space space) {
    return new Selector(new Ranking(visible, days, question, history, now), space).select();
  }

  /**
   * By key, the places of the notices that the class's prompts tend to have whatever is asked, the
   * surest first. It is worked out once for all the questions of a day.
   */
  public Map<String, Integer> usualOrder(Selection.Space space) {
    return visible
        .text()
        .usualOrders
        .of(reader, visible, days, space, part -> select("", List.of(), part));
  }

  private boolean endsFrom(int dated, LocalDate day) {
    return !requireNonNull(school.notices.get(dated).content().finalDay()).isBefore(day);
  }

  private Page page(IntStream numbers, int offset) {
    int start = Math.min(offset, school.notices.size());
    int end = start + LISTED;
    List<Notice> notices = notices(listed(numbers.filter(visible::standsAlone), end + 1));
    return new Page(
        notices.stream().skip(start).limit(LISTED).toList(), notices.size() > end ? end : null);
  }

  private List<Integer> listed(IntStream numbers, int limit) {
    var listed = new LinkedHashSet<Integer>();
    for (var each = numbers.iterator(); each.hasNext() && listed.size() < limit; ) {
      listed.addAll(visible.stored.family(each.nextInt()));
    }
    return listed.stream().limit(limit).toList();
  }

  private Optional<Integer> numberOf(String key) {
    return Optional.ofNullable(school.numberOf(key)).filter(visible::has);
  }

  private List<Notice> notices(List<Integer> numbers) {
    return numbers.stream().map(visible::notice).toList();
  }
}
