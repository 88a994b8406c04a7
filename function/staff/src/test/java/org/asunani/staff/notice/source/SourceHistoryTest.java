package org.asunani.staff.notice.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.staff.Importing;
import org.asunani.staff.SchoolPagesBase;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.notice.BulkAction;
import org.asunani.staff.notice.source.NoticeImport.Target;
import org.asunani.testing.AtOnce;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever came before, students see the current version of each source and nothing else. */
class SourceHistoryTest extends SchoolPagesBase {
  private static final List<String> TITLES = List.of("Curry", "Curry rice", "Udon", "Marathon");

  private record Line(String key, String title, String body, String day) {
    String shown() {
      return String.join("|", title, body, day.isEmpty() ? "null" : day);
    }
  }

  /** Both sources draw on the same few keys, titles and days, so that they collide often. */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void anySequenceOfVersionsAndUndosLeavesExactlyTheCurrentVersions(long seed) {
    var random = new Random(seed);
    List<Deque<List<Line>>> histories = List.of(new ArrayDeque<>(), new ArrayDeque<>());
    for (int step = 0; step < 50; step++) {
      int which = random.nextInt(2);
      String name = "source-" + which;
      Deque<List<Line>> history = histories.get(which);
      int choice = random.nextInt(20);
      if (choice == 0 && !history.isEmpty()) {
        Importing.remove(console, school, name);
        history.clear();
      } else if (choice < 9 && !history.isEmpty()) {
        Importing.undo(console, school, name);
        history.pop();
      } else {
        List<Line> version = randomVersion(random);
        if (!importing(new Target.Named(name), version).changesNothing()) {
          history.push(version);
        }
        assertThat(history.peek()).containsExactlyInAnyOrderElementsOf(version);
      }

      assertThat(shown())
          .as("seed %d, step %d", seed, step)
          .containsExactlyInAnyOrderElementsOf(
              histories.stream()
                  .flatMap(each -> Stream.ofNullable(each.peek()))
                  .flatMap(List::stream)
                  .map(Line::shown)
                  .toList());
    }
  }

  @Test
  void undoGoesBackAsFarAsVersionsAreKept() {
    for (int n = 1; n <= 13; n++) {
      importing(new Target.Named("plan"), List.of(new Line("k", "Version " + n, "", "")));
    }
    for (int n = 0; n < Version.MAX_UNDOS; n++) {
      Importing.undo(console, school, "plan");
    }

    assertThatThrownBy(() -> Importing.undo(console, school, "plan"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("no earlier version");
    assertThat(shown()).containsExactly("Version 3||null");
    assertThat(rows("version", "source_item")).containsExactly("3");
  }

  @Test
  void ofImportsThatRaceTheLastOneStandsAlone() {
    AtOnce.results(4, n -> importing(new Target.Named("menu"), week("Dish " + n)));

    List<String> shown = shown();
    assertThat(shown)
        .isEqualTo(week(shown.get(0).substring(0, 6)).stream().map(Line::shown).toList());
    assertThat(rows("name, version", "notice_source")).containsExactly("menu|4");
  }

  @Test
  void oneFileImportedByManyAtOnceIsOneSource() {
    AtOnce.results(4, n -> importing(new Target.Unsaid(), week("Curry")));

    assertThat(shown()).hasSize(5);
    assertThat(rows("name, version", "notice_source")).containsExactly("file.csv|1");
  }

  @Test
  void anUnchangedVersionWritesNoNotice() {
    importing(new Target.Named("menu"), week("Curry"));
    List<String> indexed = rows("content_version", "school");

    importing(new Target.Named("menu"), week("Curry"));

    assertThat(rows("content_version", "school")).isEqualTo(indexed);
    assertThat(rows("version", "notice_source")).containsExactly("1");
  }

  @Test
  void anErasedNoticeLeavesNoWordsAndStaysAway() {
    var secret = new Line("a", "Absent", "Has measles", "");
    importing(new Target.Named("news"), List.of(secret, new Line("b", "Bell", "", "")));
    erase("Absent");

    importing(new Target.Named("news"), List.of(secret, new Line("c", "Choir", "", "")));
    assertThat(shown()).containsExactly("Choir||null");
    Importing.undo(console, school, "news");

    assertThat(shown()).containsExactly("Bell||null");
    assertThat(rows("said", "source_item").toString()).contains("Bell").doesNotContain("measles");
    assertThat(rows("said", "source_notice").toString()).doesNotContain("measles");
  }

  @Test
  void anErasedNoticeStaysAwayWhenItsDayMovesAndThenItsTitleIsMended() {
    plan(event("Ken's party", "2027-02-01"));
    erase("Ken's party");
    assertThat(rows("said", "source_notice").toString()).doesNotContain("party");

    plan(event("Ken's party", "2027-02-02"));
    assertThat(shown()).containsExactly("Exam||2027-03-20");
    plan(event("Kenji's party", "2027-02-02"));

    assertThat(shown()).containsExactly("Exam||2027-03-20");
    assertThat(teacher.get(page("notices/settle")).succeeded())
        .contains("Kenji", "Keep it withdrawn");
  }

  @ParameterizedTest
  @ValueSource(strings = {"withdrawn_at = now()", "body = 'Bring a hat'"})
  void anotherEventOnTheSameDayInheritsNothing(String byHand) {
    plan(event("遠足", "2027-02-01"));
    db.sql("UPDATE notice SET " + byHand + " WHERE school_id = ? AND title = '遠足'", school.value());

    plan(event("授業参観", "2027-02-01"));

    assertThat(shown()).containsExactly("授業参観||2027-02-01", "Exam||2027-03-20");
  }

  @Test
  void aPastTestsWithdrawalDoesNotPassToTheNextOne() {
    String past =
        console
            .database()
            .now()
            .atZone(ZoneId.of("Asia/Tokyo"))
            .toLocalDate()
            .minusDays(3)
            .toString();
    plan(event("漢字テスト", past));
    db.sql(
        "UPDATE notice SET withdrawn_at = now() WHERE school_id = ? AND title <> 'Exam'",
        school.value());

    plan(event("漢字テスト", "2099-02-01"));

    assertThat(shown()).contains("漢字テスト||2099-02-01");
  }

  @Test
  void aChangedLunchLeadsWholeAndItsAllergyNoteStandsApart() {
    importing(new Target.Named("menu"), week("Curry"));
    db.sql(
        "UPDATE notice SET body = 'Nuts' WHERE school_id = ? AND first_day = '2027-02-01'",
        school.value());

    var plan = importing(new Target.Named("menu"), week("Udon"));

    assertThat(shown()).contains("Udon||2027-02-01", "Curry|Nuts|2027-02-01");
    assertThat(plan.changes().count(Changes.Effect.CONFLICT)).isEqualTo(1);
  }

  @Test
  void calendarEventsWithDifferentUidsAreDifferentNotices() {
    calendar("a", "Grade 1 trip");
    db.sql("UPDATE notice SET withdrawn_at = now() WHERE school_id = ?", school.value());

    calendar("b", "Grade 2 trip");

    assertThat(shown()).singleElement().asString().startsWith("Grade 2 trip");
  }

  private void calendar(String uid, String title) {
    String day =
        console
            .database()
            .now()
            .atZone(ZoneId.of("Asia/Tokyo"))
            .toLocalDate()
            .plusDays(9)
            .toString()
            .replace("-", "");
    importing(
        new Target.Named("events"),
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:%s\nDTSTART;VALUE=DATE:%s\nSUMMARY:%s\nEND:VEVENT\nEND:VCALENDAR\n"
            .formatted(uid, day, title));
  }

  private void plan(Line event) {
    importing(new Target.Named("plan"), List.of(event, event("Exam", "2027-03-20")));
  }

  private static Line event(String title, String day) {
    return new Line("", title, "", day);
  }

  private static List<Line> randomVersion(Random random) {
    return IntStream.range(0, 1 + random.nextInt(6))
        .mapToObj(
            n ->
                new Line(
                    random.nextInt(4) == 0 ? "k" + n : "",
                    TITLES.get(random.nextInt(TITLES.size())),
                    random.nextBoolean() ? "Gym" : "Field",
                    random.nextInt(6) == 0 ? "" : "2027-02-0" + (1 + random.nextInt(3))))
        .distinct()
        .toList();
  }

  private static List<Line> week(String dish) {
    return IntStream.rangeClosed(1, 5)
        .mapToObj(day -> new Line("", dish, "", "2027-02-0" + day))
        .toList();
  }

  private NoticeImport.Preview importing(Target target, List<Line> lines) {
    String csv =
        lines.stream()
            .map(line -> String.join(",", line.key(), line.title(), line.body(), line.day()))
            .collect(joining("\n", "key,title,body,date\n", ""));
    return importing(target, csv);
  }

  private NoticeImport.Preview importing(Target target, String file) {
    return Importing.file(console, school, "file.csv", file, target);
  }

  private void erase(String title) {
    List<String> keys =
        db.sql("SELECT key FROM notice WHERE school_id = ? AND title = ?", school.value(), title);
    console.arrange(BulkAction.WITHDRAW.of(school, store -> keys));
    console.arrange(BulkAction.ERASE.of(school, store -> keys));
  }

  private List<String> shown() {
    return db.sql(
        "SELECT title, body, first_day FROM notice WHERE school_id = ? AND withdrawn_at IS NULL ORDER BY first_day",
        school.value());
  }
}
