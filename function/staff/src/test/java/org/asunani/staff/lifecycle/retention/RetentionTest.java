package org.asunani.staff.lifecycle.retention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.Importing;
import org.asunani.staff.MailFixture;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.notice.Notices;
import org.asunani.staff.notice.source.Source;
import org.asunani.staff.notice.source.SourceRow;
import org.asunani.staff.notice.source.SourceRows;
import org.asunani.staff.notice.source.Sources;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.PageForm;
import org.junit.jupiter.api.Test;

class RetentionTest extends MailFixture {
  @Test
  void aSeenCallGoesAfterTheBoardsPeriodAndAnUnseenOneNever() {
    seenCall();
    north.callForHelp("abuse");
    String shown = Fingerprint.of(365);
    assertThat(setDays("364", shown).status()).isEqualTo(400);
    setDays("400", shown).succeeded();
    assertThat(setDays("500", shown).status()).isEqualTo(409);

    sweepAfter(399);
    assertThat(calls()).containsExactly("abuse", "bullying");
    sweepAfter(1);
    assertThat(calls()).containsExactly("abuse");
  }

  @Test
  void whatATeacherWithdrewStaysAwayAndWhatASourceDroppedMayReturn() {
    importPlan("a,Race\nb,Trip\nc,Play");
    console.arrange(Notices.withdraw(north.school, "a"));
    importPlan("a,Race\nc,Play");
    sweepAfter(364);
    assertThat(notices()).containsExactly("a", "b", "c");

    sweepAfter(1);
    assertThat(notices()).as("an undo still needs b").containsExactly("b", "c");
    assertThat(db.sql("SELECT said FROM source_item WHERE said::text LIKE '%Race%'")).isEmpty();
    importPlan("a,Race\nc,The play");
    sweepAfter(1);
    assertThat(notices()).containsExactly("c");

    importPlan("a,Race\nb,Trip\nc,The play");
    assertThat(notices()).containsExactly("b", "c");
  }

  @Test
  void lastYearsNoticeIsDeletedAndItsKeyIsFreeForThisYears() {
    String header = "key,title,body,class\n";
    Importing.csv(console, north.school, "plan", header + "a,Bring,Paints,1-A");
    db.sql(
        "UPDATE notice SET retired = true, withdrawn_at = ?::timestamptz",
        clock.instant().toString());
    sweepAfter(365);
    assertThat(notices()).isEmpty();

    Importing.csv(console, north.school, "plan", header + "a,Bring,Paints,1-A");
    assertThat(db.sql("SELECT body FROM notice WHERE withdrawn_at IS NULL"))
        .containsExactly("Paints");
    Importing.csv(console, north.school, "plan", header + "a,Bring,Clay,1-A");
    assertThat(db.sql("SELECT body FROM notice WHERE withdrawn_at IS NULL"))
        .containsExactly("Clay");
  }

  @Test
  void aCorrectionThatWasWithdrawnAloneGoesWithoutItsOriginal() {
    db.sql(
        """
        INSERT INTO notice (school_id, key, title, body, corrects, withdrawn_at, updated_at)
        VALUES ('north', 'a', 'Race', '', NULL, NULL, '2027-01-18'),
               ('north', 'b', 'Put off', '', 'a', '2027-01-18', '2027-01-18')
        """);
    sweepAfter(500);
    assertThat(notices()).containsExactly("a");

    console.arrange(Notices.withdraw(north.school, "a"));
    sweepAfter(365);
    assertThat(notices()).isEmpty();
  }

  @Test
  void oldVersionsGoButTheCurrentOneAndOneUndoStay() {
    List.of("a,One", "a,Two", "a,Three", "a,Four").forEach(this::importPlan);
    Source city = Source.fresh(null, "City", ImportChoices.NONE);
    for (String title : List.of("One", "Two", "Three", "Four")) {
      var row =
          new SourceRow(
              1,
              "city",
              new NoticeContent(title, "", "9-Z", null, null, null, null, null, null),
              false);
      console.arrange(Sources.publish(city, SourceRows.EMPTY.with(List.of(row)), ""));
    }
    sweep();
    sweepAfter(89);
    assertThat(versions("source_version WHERE school_id IS NOT NULL")).hasSize(4);
    assertThat(versions("source_version WHERE school_id IS NULL")).hasSize(4);

    sweepAfter(1);
    assertThat(versions("source_version WHERE school_id IS NOT NULL")).containsExactly("3", "4");
    assertThat(versions("source_version WHERE school_id IS NULL")).containsExactly("3", "4");
    Importing.undo(console, north.school, "plan");
    assertThat(db.sql("SELECT title FROM notice")).containsExactly("Three");
    assertThatThrownBy(() -> Importing.undo(console, north.school, "plan"))
        .hasMessageStartingWith("CONFLICT");
  }

  @Test
  void adminsAreWarnedFirstAndThenThoseWithSomethingToLose() {
    ConsoleUser teacher = console.hire("teacher@example.org", Role.TEACHER, north.school);
    console.hire("sato@example.org", Role.SAFEGUARDING, north.school);
    seenCall();
    assertThat(admin.get("/admin/schools").body()).doesNotContain("Nothing is deleted");
    db.sql("UPDATE deployment SET retention_awaits_warning = true");
    clock.advance(Duration.ofDays(400));

    assertThat(nextSweep()).singleElement().asString().contains("first-admin", "/admin/retention");
    assertThat(admin.get("/admin/schools").body()).contains("Nothing is deleted until 60 days");
    assertThat(teacher.get("/schools/north/notices").body()).doesNotContain("will be deleted");

    PageForm.open(admin, ConsolePaths.RETENTION, "began_from")
        .to(ConsolePaths.RETENTION + "/confirm")
        .send()
        .succeeded();
    assertThat(nextSweep().stream().filter(mail -> mail.contains("will be deleted from")))
        .hasSize(2)
        .anyMatch(mail -> mail.contains("sato@example.org"));
    assertThat(nextSweep()).isEmpty();
    assertThat(teacher.get("/schools/north/notices").body()).contains("will be deleted from");
    assertThat(calls()).hasSize(1);

    sweepAfter(60);
    assertThat(calls()).isEmpty();
    assertThat(teacher.get("/schools/north/notices").body()).doesNotContain("will be deleted");
  }

  private ConsoleUser.Response setDays(String days, String shown) {
    return admin.post(ConsolePaths.RETENTION, "help_call_days", days, "began_from", shown);
  }

  private void seenCall() {
    north.callForHelp("bullying");
    db.sql("UPDATE help_call SET seen_at = ?::timestamptz", clock.instant().toString());
  }

  private void importPlan(String rows) {
    Importing.csv(console, north.school, "plan", "key,title\n" + rows);
  }

  private void sweepAfter(int days) {
    clock.advance(Duration.ofDays(days));
    sweep();
  }

  private List<String> calls() {
    return db.sql("SELECT category FROM help_call ORDER BY 1");
  }

  private List<String> notices() {
    return db.sql("SELECT key FROM notice ORDER BY 1");
  }

  private List<String> versions(String table) {
    return db.sql("SELECT version FROM " + table + " ORDER BY 1");
  }
}
