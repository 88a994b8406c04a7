package org.asunani.staff.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.asunani.link.LinkCode;
import org.asunani.staff.Asking;
import org.asunani.staff.MailFixture;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.money.limit.Limit;
import org.asunani.staff.money.limit.Limits;
import org.asunani.testbed.Login;
import org.asunani.testing.ConsoleUser;
import org.junit.jupiter.api.Test;

/** Teachers hear of a link that a script is using, and can replace it. */
class LinkOveruseTest extends MailFixture {
  private static final String TEACHER = "teacher@example.org";
  private static final String FLOODED = "the link 1-A #1 was used for far more searches";
  private static final String USED_UP = "The link 1-A #1 used up its questions";

  final ConsoleUser teacher = console.hire(TEACHER, Role.TEACHER, north.school);

  @Test
  void aUsedUpDayIsShownAndMailedAndOneStepReplacesTheLink() {
    console.hire("finance@example.org", Role.FINANCE, null);
    console.hire(Role.TEACHER, console.addSchool("south"));
    console.arrange(Limits.set(north.school, Map.of(Limit.LINK_PER_DAY, 3L)));
    north.ask(5, Asking.MODEL, 1);

    List<String> mails = nextSweep();
    assertThat(recipients(mails)).containsExactly("finance@example.org", TEACHER);
    assertThat(mails.get(1)).contains(USED_UP, "漏れたおそれ").doesNotContain("¥");
    assertThat(teacher.get(linkIn(mails.get(1))).succeeded()).contains(USED_UP);
    assertThat(teacher.get("/schools/north/questions").succeeded()).contains(USED_UP);
    assertThat(teacher.get("/schools/north/notices").succeeded())
        .contains(USED_UP, "/schools/north/links/replace", north.link.toString());

    assertThat(teacher.post("/schools/north/links/replace", "link", north.link.toString()).body())
        .contains("Print or copy this now");
    assertThat(db.sql("SELECT id FROM class_link WHERE revoked_at IS NOT NULL"))
        .containsExactly(north.link.toString());
    assertThat(teacher.get("/schools/north/notices").succeeded()).doesNotContain(USED_UP);
    assertThat(nextSweep()).isEmpty();
  }

  @Test
  void aFloodIsMailedOnceInEachOfTheSchoolsDaysAndShownForAWeek() throws SQLException {
    try (Connection student = db.connect(Login.STUDENT)) {
      noteFlood(student, north.link);
      assertThat(nextSweep()).singleElement().asString().startsWith(TEACHER).contains(FLOODED);
      noteFlood(student, north.link);
      assertThat(nextSweep()).isEmpty();

      clock.set("2027-01-20T00:00+09:00");
      noteFlood(student, north.link);
      assertThat(nextSweep()).singleElement().asString().contains("20 Jan");
    }
    clock.advance(Duration.ofDays(7));
    assertThat(teacher.get("/schools/north/notices").succeeded()).containsOnlyOnce(FLOODED);
    clock.advance(Duration.ofDays(1));
    assertThat(teacher.get("/schools/north/notices").succeeded()).doesNotContain(FLOODED);
  }

  @Test
  void notingAFloodWaitsForNoOtherInstance() throws SQLException {
    try (Connection stuck = db.connect(Login.STUDENT);
        Connection other = db.connect(Login.STUDENT)) {
      stuck.setAutoCommit(false);
      noteFlood(stuck, north.link);
      noteFlood(other, north.link);
      stuck.commit();
    }
    assertThat(db.number("SELECT count(*) FROM link_flood")).isOne();
  }

  @Test
  void aPreviewOrAnUnknownLinkTroublesNobody() throws SQLException {
    try (Connection student = db.connect(Login.STUDENT)) {
      noteFlood(
          student,
          console.arrange(Links.preview(north.school, "1-A", LinkCode.random())).link().id());
      noteFlood(student, UUID.randomUUID());
    }
    assertThat(nextSweep()).isEmpty();
  }

  private void noteFlood(Connection student, UUID link) throws SQLException {
    try (PreparedStatement note =
        student.prepareStatement("SELECT note_link_flood('north', ?, ?::timestamptz)")) {
      note.setQueryTimeout(60);
      note.setObject(1, link);
      note.setString(2, clock.instant().toString());
      note.execute();
    }
  }
}
