package org.asunani.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts.FontName;
import org.asunani.migration.Migrator;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Importing again, and {@code asunani source}. */
class SourceCommandsTest extends ImportingBase {
  private static final String PLAN =
      "title,date\nAssembly,2027-02-01\nMarathon,2027-02-08\nExams,2027-02-15\nConcert,2027-02-22";
  private static final String MOVED = PLAN.replace("02-08", "02-10");

  @AutoClose static final TestDatabase DB = TestDatabase.migratedBy(Migrator::migrate);

  SourceCommandsTest() {
    super(DB);
  }

  @BeforeEach
  void addASchool() {
    run("school", "add", school, "--name", "North").succeeded();
    run("class", "add", school, "1-A").succeeded();
    run("class", "add", school, "1-B").succeeded();
  }

  @Test
  void dueNamesTheColumnOfDueDaysOrSaysThatThereIsNone() throws IOException {
    importing("title,date,Pay by\nTrip,2027-02-20,2027-01-25", "--due", "Pay by").succeeded();
    String slip =
        "title,date,deadline\nFair,2027-03-01,1/22\nPlay,2027-03-02,1/25\nRun,2027-03-03,1/2x";
    assertRefused(importing(slip), "Line 4", "--due ''");
    importing(slip, "--due", "").succeeded();

    assertThat(shown("title, due IS NULL")).containsExactly("Trip|f", "Fair|t", "Play|t", "Run|t");
  }

  @Test
  void aRevisedPlanStopsUntilItsSourceIsNamedAndThenStandsAlone() throws IOException {
    importing(PLAN).succeeded();
    assertThat(importing(PLAN).succeeded()).contains("0 new, 0 replaced, 4 unchanged");
    assertRefused(importing(MOVED), "mostly repeats", "--source notices.csv");
    CommandRun dry = importing(MOVED, "--dry-run");
    assertThat(dry.succeeded())
        .startsWith("key,title,body,class,date,end date,until,due\n")
        .hasLineCount(5);
    assertThat(dry.err()).contains("would stop", "--source");
    assertThat(shown("title, first_day")).hasSize(4).contains("Marathon|2027-02-08");

    importing(MOVED, "--source=notices.csv").succeeded();
    assertThat(importing(MOVED).succeeded()).contains("4 unchanged");

    assertThat(shown("title, first_day")).hasSize(4).contains("Marathon|2027-02-10");
    assertThat(run("source", "list", school).succeeded())
        .contains("\nnotices.csv,2,4,0,")
        .hasLineCount(2);
  }

  @Test
  void aCalendarThatOnlyLostAnEventIsARevision() throws IOException {
    importing(calendar(1, 2, 3)).succeeded();
    assertRefused(importing(calendar(1, 3)), "--source plan.ics", "Not in this file: Event 2");

    importing(calendar(1, 3), "--source=plan.ics").succeeded();

    assertThat(shown("title")).containsExactly("Event 1", "Event 3");
  }

  @Test
  void anotherLetterUnderAPdfsNameIsNoRevision() throws IOException {
    String letter = "The concert is in the gym.\nDoors open at one, and families are welcome.";
    importing(pdf("letter.pdf", letter), "--source=letter.pdf").succeeded();

    importing(pdf("letter.pdf", "Swimming begins next week.\nBring a cap and a towel."))
        .succeeded();

    assertThat(shown("body")).hasSize(2);
  }

  @Test
  void whatAPdfsTextCannotCarryIsSaid() throws IOException {
    assertThat(importing(pdf("plan.pdf", "Shaded days end at noon.")).err())
        .contains("The document says \"Shaded\"");
  }

  @Test
  void aRefusalNamesTheSourceThatIsRepeatedAsAShellTakesIt() throws IOException {
    importing(PLAN).succeeded();
    importing(PLAN.replace("-02-", "-03-")).succeeded();

    assertRefused(importing(MOVED.replace("-02-", "-03-")), "--source 'notices.csv (2)'");
  }

  @Test
  void hundredsOfEventsImportedByMistakeGoInOneStep() throws IOException {
    importing(PLAN, "--source=plan").succeeded();
    String many = IntStream.range(0, 695).mapToObj(n -> "\nEvent " + n).collect(joining());
    assertThat(importing("title" + many).err()).contains("source undo " + school + " notices.csv");

    run("source", "undo", school, "notices.csv").succeeded();

    assertThat(shown("title")).hasSize(4);
    assertRefused(run("source", "undo", school, "notices.csv"), "no earlier version");
    assertRefused(run("source", "undo", school, "other"), "NOT_FOUND");
  }

  @Test
  void aSourceRemembersItsOptionsAndUndoTakesThemBackToo() throws IOException {
    String menu = "when,dish\n2/3/2027,Rice\n2/3/2027,Soup";
    importing(
            menu,
            "--source=menu",
            "--title=dish",
            "--date=when",
            "--date-order=dmy",
            "--merge-days",
            "--for=1-A")
        .succeeded();
    importing(menu, "--source=menu", "--for=1-B", "--no-merge-days").succeeded();
    assertThat(shown("title, class_name")).containsExactly("Rice|1-B", "Soup|1-B");
    run("source", "undo", school, "menu").succeeded();

    importing(menu.replace("Soup", "Stew"), "--source=menu").succeeded();

    assertThat(shown("title, first_day, class_name")).containsExactly("Rice, Stew|2027-03-02|1-A");
  }

  @Test
  void aWithdrawnNoticeStaysWithdrawnWhenItMovesOrItsTitleIsMended() throws IOException {
    importing(PLAN, "--source=plan").succeeded();
    run("notice", "withdraw", school, keyOf("Marathon")).succeeded();
    run("notice", "withdraw", school, keyOf("Exams")).succeeded();

    assertThat(importing(PLAN).succeeded()).contains("Still withdrawn: 2");
    importing(MOVED.replace("Exams", "Final exams"), "--source=plan").succeeded();
    assertThat(shown("title")).containsExactly("Assembly", "Concert");
    run("source", "undo", school, "plan").succeeded();

    assertThat(shown("title")).containsExactly("Assembly", "Concert");
  }

  @Test
  void anEditAndThenItsConflictAreNamedAndTheListCountsTheConflict() throws IOException {
    importing(PLAN, "--source=plan").succeeded();
    db.sql(
        "UPDATE notice SET body = 'Bring an inhaler' WHERE school_id = ? AND title = 'Marathon'",
        school);

    assertThat(importing(PLAN).err()).contains("Edited by hand", "Marathon");
    assertThat(importing(MOVED, "--source=plan").err()).contains("Clash", "Marathon");

    assertThat(run("source", "list", school).succeeded()).contains("\nplan,2,4,1,");
  }

  @Test
  void withoutASourceAKeyReplacesWhoeverOwnsItAndUndoGivesItBack() throws IOException {
    importing("key,title\ntrip,Trip\nbell,Bell", "--source=plan").succeeded();
    db.sql(
        "INSERT INTO notice (school_id, key, title, body, updated_at) VALUES (?, 'hand', 'Typed', '', now())",
        school);

    importing("key,title\ntrip,Trip moved\nhand,Imported").succeeded();
    assertThat(shown("key, title"))
        .containsExactly("bell|Bell", "hand|Imported", "trip|Trip moved");

    run("source", "undo", school, "notices.csv").succeeded();
    assertThat(shown("title")).containsExactly("Bell", "Trip", "Typed");
    run("source", "remove", school, "plan").succeeded();
    assertThat(shown("title")).containsExactly("Typed");
  }

  @Test
  void aKeyThatWasDerivedCanBeGivenLikeAnyOther() throws IOException {
    importing(PLAN).succeeded();

    importing("key,title,date\n" + keyOf("Exams") + ",Tests,2027-02-15").succeeded();

    assertThat(shown("title")).containsExactly("Assembly", "Marathon", "Tests", "Concert");
  }

  @Test
  void aScriptThatBeginsToNameItsSourceDoublesNothing() throws IOException {
    importing("key,title\na,Art\nb,Band").succeeded();
    importing("key,title\na,Art\nb,Band", "--source=clubs").succeeded();
    importing("key,title\na,Art", "--source=clubs").succeeded();

    assertThat(shown("key")).containsExactly("a");
  }

  private Path calendar(Integer... events) throws IOException {
    String event =
        "BEGIN:VEVENT\r\nUID:%1$d@example.org\r\nDTSTART;VALUE=DATE:2027020%1$d\r\nSUMMARY:Event %1$d\r\nEND:VEVENT\r\n";
    return Files.writeString(
        folder.resolve("plan.ics"),
        Stream.of(events)
            .map(event::formatted)
            .collect(joining("", "BEGIN:VCALENDAR\r\nVERSION:2.0\r\n", "END:VCALENDAR\r\n")));
  }

  private Path pdf(String name, String text) throws IOException {
    try (var document = new PDDocument()) {
      var page = new PDPage();
      document.addPage(page);
      try (var content = new PDPageContentStream(document, page)) {
        content.beginText();
        content.setFont(new PDType1Font(FontName.HELVETICA), 12);
        content.newLineAtOffset(50, 700);
        for (String line : text.lines().toList()) {
          content.showText(line);
          content.newLineAtOffset(0, -16);
        }
        content.endText();
      }
      document.save(folder.resolve(name).toFile());
    }
    return folder.resolve(name);
  }
}
