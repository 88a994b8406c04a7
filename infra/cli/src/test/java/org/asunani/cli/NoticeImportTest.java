package org.asunani.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.stream.IntStream;
import org.asunani.migration.Migrator;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code asunani notice import}, as a script uses it. */
class NoticeImportTest extends ImportingBase {
  @AutoClose static final TestDatabase DB = TestDatabase.migratedBy(Migrator::migrate);

  NoticeImportTest() {
    super(DB);
  }

  @BeforeEach
  void addASchool() {
    run("school", "add", school, "--name", "North", "--plan", "basic").succeeded();
    run("class", "add", school, "1-A").succeeded();
  }

  @Test
  void aLaterFileReplacesByKeyAndKeepsWhatOnlyTheConsoleSets() throws IOException {
    importing("key,title,class,date,until\ntrip,Trip,1-A,2027-01-20,2027-01-21\nbell,Bell,,,")
        .succeeded();
    db.sql("UPDATE notice SET pinned = true WHERE school_id = ?", school);

    String said = importing("key,title\ntrip,Trip moved\nbell,Bell\nnew,New").succeeded();

    assertThat(said).contains("1 new, 1 replaced, 1 unchanged");
    assertThat(shown("key, title, class_name, first_day, pinned, revision"))
        .containsExactlyInAnyOrder(
            "trip|Trip moved|null|null|t|2", "bell|Bell|null|null|t|1", "new|New|null|null|f|1");
  }

  @Test
  void personalDetailsStopTheImportUntilTheFlagAllowsThem() throws IOException {
    String file = "title,body\nAbsent,Call 090-1234-5678\nTrip,Lunch\nLast,Call 090-8765-4321";

    assertRefused(importing(file), "Lines: 2, 4.", "--allow-personal-details");
    assertThat(shown("key")).isEmpty();

    CommandRun run = importing(file, "--allow-personal-details");

    assertThat(run.succeeded()).contains("3 new");
    assertThat(run.err()).contains("can read. Lines: 2, 4.");
  }

  @Test
  void importingAFileWithoutKeysTwiceDoesNotDoubleIt() throws IOException {
    String file = "title,body\nReminder,Shoes\nReminder,Towel";
    importing(file).succeeded();
    importing(file).succeeded();
    importing("title,body\nReminder,Apron").succeeded();

    assertThat(shown("body")).containsExactlyInAnyOrder("Shoes", "Towel", "Apron");
  }

  @Test
  void classesAndYearGroupsAreFoundHoweverTheyAreSpelled() throws IOException {
    importing("件名,クラス\na,１－ａ\nb,1年A組\nc,1ーA\nd,1年\ne,全校").succeeded();

    assertThat(shown("title, class_name, year_group"))
        .containsExactly("a|1-A|null", "b|1-A|null", "c|1-A|null", "d|null|1", "e|null|null");
  }

  @Test
  void oneBadRowRefusesTheWholeFileWithItsLine() throws IOException {
    assertRefused(importing("title,class\n\"two\nlines\",1-A\nb,3-C"), "Line 4", "3-C", "1-A");
    assertRefused(importing("key,title\na,One\na,Two"), "Line 3", "line 2");
    assertRefused(importing("title,date\na,2027-01-20\nb,2027-02-30"), "Line 3", "2027-02-30");
    assertRefused(run("notice", "import", school, "missing.csv"), "missing.csv", "no such file");
    assertThat(db.number("SELECT count(*) FROM notice WHERE school_id = ?", school)).isZero();
  }

  @Test
  void aRefusalListsTheHeadersAndNamesTheOptionThatSettlesIt() throws IOException {
    String file = "when,dish\n2/3/2027,Rice\n2/3/2027,Soup";
    assertRefused(importing(file), "when, dish", "--title");
    assertRefused(importing(file, "--title=dish"), "\"when\" holds dates", "--date");
    assertRefused(importing(file, "--title=dish", "--date=when"), "2/3/2027", "--date-order");

    importing(file, "--title=dish", "--date=when", "--date-order=dmy", "--merge-days").succeeded();

    assertThat(shown("title, first_day")).containsExactly("Rice, Soup|2027-03-02");
  }

  @Test
  void aDryRunPrintsTheNoticesAndChangesNothing() throws IOException {
    String printed = importing("key,title,class\nk,=1+1,1-a", "--dry-run").succeeded();

    assertThat(printed).endsWith("\nk,'=1+1,,1-A,,,,\n");
    assertThat(db.number("SELECT count(*) FROM notice WHERE school_id = ?", school)).isZero();
  }

  @Test
  void onlyLiveNoticesCountAgainstThePlan() throws IOException {
    importing("key,title,until\n" + rows(200, "k%d,Notice,2027-01-19")).succeeded();
    assertRefused(importing("title\nOne more"), "PLAN_LIMIT_EXCEEDED", "Limit reached: 200/200.");
    importing("key,title,until\nk1,Mended,2027-01-19\nold,Over,2027-01-18").succeeded();

    run("notice", "withdraw", school, "k2").succeeded();
    importing("title\nOne more").succeeded();
    assertRefused(importing("key,title\nlast,Last"), "Limit reached: 200/200.");

    clock.advance(Duration.ofHours(4)); // Midnight in Tokyo.
    assertThat(importing("key,title\nlast,Last").succeeded()).contains("1 new");
  }

  @Test
  void aSchoolsLiveTextIsBounded() throws IOException {
    db.sql("UPDATE school SET plan = 'standard' WHERE school_id = ?", school);
    db.sql(
        """
        INSERT INTO notice (school_id, key, title, body, updated_at)
        SELECT ?, n, 't', repeat('x', 19999), now() FROM generate_series(1, 200) n
        """,
        school);

    assertRefused(importing("title\nx"), "4000000 characters");
    importing("key,title\n1,Shorter\nnew,x").succeeded();
  }

  private static String rows(int count, String pattern) {
    return IntStream.range(0, count).mapToObj(pattern::formatted).collect(joining("\n"));
  }
}
