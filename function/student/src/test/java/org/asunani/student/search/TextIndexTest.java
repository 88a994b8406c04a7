package org.asunani.student.search;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.student.search.Draft.JAPAN;
import static org.asunani.student.search.Draft.NOW;
import static org.asunani.student.search.Draft.READER;
import static org.asunani.student.search.Draft.TOKYO;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;
import org.asunani.student.prompt.Prompts;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;

class TextIndexTest {
  private static final LocalDate TODAY = LocalDate.ofInstant(NOW, TOKYO);
  private static final List<String> WORDS =
      List.of("遠足", "給食", "調理実習", "エプロン", "体育館", "保護者会", "library", "swimming", "1月20日", "毎週水曜");
  private static final List<String> RENDERED = List.of("えんそく", "apron", "bữa trưa", "游泳", "遠足");
  private static final Timetable.Day FRIDAY = new Timetable.Day("書写", "墨汁", false);

  /** What a database would hold, and an index that is kept up with it. */
  private static final class School {
    final Map<String, Notice> notices = new TreeMap<>();
    final Map<String, Long> versions = new HashMap<>();
    final Map<Original, List<Rendering>> renderings = new HashMap<>();
    TextIndex index = TextIndex.EMPTY;
    SchoolNotices kept = SchoolNotices.none(TOKYO);
    long writes;

    void put(Draft draft) {
      Notice notice = draft.build();
      notices.put(notice.key(), notice);
      versions.put(notice.key(), ++writes);
    }

    void withdraw(String key) {
      notices.remove(key);
      versions.remove(key);
    }

    void readNotices() {
      kept =
          kept.with(
              versions,
              Maps.toMap(
                  kept.changedAmong(versions).stream().map(notices::get).toList(),
                  notice -> Instant.EPOCH));
    }

    /** Returns the bytes that it indexed. */
    @CanIgnoreReturnValue
    long catchUp() {
      readNotices();
      var stored = new HashMap<Long, StoredRenderings>();
      renderings.forEach(
          (text, its) ->
              stored.put(
                  StoredRenderings.textId(text.hash()),
                  new StoredRenderings(its.hashCode(), 10, 10)));
      TextIndex.Update update = index.updateTo(kept, Set.of(Original.of(FRIDAY)), stored, TODAY);
      index = update.apply(Maps.filterKeys(renderings, update.wanted()::containsKey));
      return update.bytes();
    }

    TextIndex afresh() {
      return TextIndex.of(List.copyOf(notices.values()), renderings, TOKYO);
    }
  }

  @Test
  void anIndexKeptUpByChangesRanksAsAFreshOneDoes() {
    int guesses = 0;
    int found = 0;
    for (int seed = 1; seed <= 25; seed++) {
      var random = new Random(seed);
      var school = new School();
      for (int step = 0; step < 30; step++) {
        for (int n = random.nextInt(8) == 0 ? 25 : 1; n > 0; n--) {
          change(school, random);
        }
        if (random.nextInt(4) == 0) {
          // Only lists were read, so the text index falls several changes behind.
          school.readNotices();
          continue;
        }
        school.catchUp();
        TextIndex fresh = school.afresh();
        String question = text(WORDS, 2, random) + text(RENDERED, 1, random);
        assertThat(ranked(school.index, question))
            .as("seed %d, step %d", seed, step)
            .isEqualTo(ranked(fresh, question));
        guesses += fresh.guesses.size();
        found += view(fresh).search(question).size();
      }
    }
    assertThat(guesses).isPositive();
    assertThat(found).isPositive();
  }

  @Test
  void aNewNoticeOrARenderingIndexesThatNoticeAloneAndAWithdrawalNone() {
    var school = new School();
    IntStream.range(0, 500)
        .forEach(n -> school.put(Draft.notice("k" + n, "t" + n, "x".repeat(96))));
    assertThat(school.catchUp()).isGreaterThan(49_000);

    school.put(Draft.notice("new", "Trip", "At 8"));
    assertThat(school.catchUp()).isEqualTo(8);
    school.withdraw("new");
    school.withdraw("k7");
    assertThat(school.catchUp()).isZero();
    school.renderings.put(
        Original.of(school.notices.get("k100")), List.of(Rendering.words("zebra")));
    assertThat(school.catchUp()).isEqualTo(100 + 20);
    assertThat(Draft.keys(view(school.index).search("zebra"))).containsExactly("k100");
  }

  @Test
  void manyEditsNeitherIndexMuchMoreThanTheyChangeNorGrowTheIndex() {
    var random = new Random(1);
    var school = new School();
    IntFunction<Draft> draft = n -> Draft.notice("k" + n, "Notice", text(WORDS, 10, random));
    IntStream.range(0, 200).forEach(n -> school.put(draft.apply(n)));
    long whole = school.catchUp();

    long indexed = 0;
    for (int edit = 0; edit < 600; edit++) {
      school.put(draft.apply(random.nextInt(200)));
      indexed += school.catchUp();
    }

    // Each notice was edited three times, on average.
    assertThat(indexed).isLessThan(3 * 8 * whole);
    assertThat(school.index.bytes()).isLessThan(3 * school.afresh().bytes());
  }

  private static void change(School school, Random random) {
    String key = "k" + random.nextInt(40);
    Notice there = school.notices.get(key);
    int kind = random.nextInt(10);
    Original text = there == null || kind == 1 ? Original.of(FRIDAY) : Original.of(there);
    switch (kind) {
      case 0 -> school.renderings.remove(text);
      case 1, 2, 3 ->
          school.renderings.put(
              text,
              List.of(
                  Rendering.words(text(RENDERED, 2, random)),
                  new Rendering("vi", text(RENDERED, 1, random), text(RENDERED, 3, random))));
      case 4 -> school.withdraw(key);
      default -> school.put(notice(key, random));
    }
  }

  private static Draft notice(String key, Random random) {
    String title = (random.nextInt(6) == 0 ? "【訂正】" : "") + text(WORDS, 1, random);
    Draft draft =
        Draft.notice(
            key, title, text(WORDS, random.nextInt(12) == 0 ? 300 : random.nextInt(6), random));
    LocalDate day = TODAY.plusDays(random.nextInt(8) - 2);
    String other = "k" + random.nextInt(40);
    return switch (random.nextInt(7)) {
      case 0 -> draft.forClass("1-B");
      case 1 -> draft.during(day.toString(), day.plusDays(3).toString());
      case 2 -> other.equals(key) ? draft.pinned() : draft.correcting(other);
      case 3 -> draft;
      default -> draft.on(day.toString());
    };
  }

  private static String text(List<String> words, int count, Random random) {
    return random.ints(count, 0, words.size()).mapToObj(words::get).collect(joining("、", "", " "));
  }

  /** Every passage's very score, and all that follows from them. */
  private static List<Object> ranked(TextIndex index, String question) {
    var visible = new Visible(index.school, index, READER, NOW, TODAY);
    ClassNotices view = view(index);
    var ranking = new Ranking(visible, view.cards(), question, List.of(), view.now());
    return List.of(
        Arrays.toString(ranking.scores),
        index.guesses,
        view.search(question),
        new Prompts(4000).build(view, List.of(), question, Language.JAPANESE).prompt());
  }

  private static ClassNotices view(TextIndex index) {
    return index.seenBy(
        READER, JAPAN, new Timetable(Map.of(DayOfWeek.FRIDAY, FRIDAY), Map.of()), NOW);
  }
}
