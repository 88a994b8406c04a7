package org.asunani.local;

import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.migration.Migrator;
import org.asunani.staff.shared.write.StaffDatabase;
import org.asunani.testbed.Login;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class SampleSchoolTest {
  @Test
  void itsNoticesFallOnComingSchoolDaysAndAddingItAgainChangesNothing() {
    var clock = new TestClock();
    clock.set("2027-01-22T20:00:00+09:00"); // A Friday.
    try (var db = TestDatabase.migratedBy(Migrator::migrate);
        var database = StaffDatabase.forCommand(db.env(Login.STAFF), clock)) {
      SampleSchool.add(database);
      long events = db.number("SELECT count(*) FROM audit_event");
      SampleSchool.add(database);

      assertThat(db.number("SELECT count(*) FROM audit_event")).isEqualTo(events);
      assertThat(db.sql("SELECT first_day, left(body, 8) FROM notice WHERE key = 'cooking'"))
          .containsExactly("2027-01-25|1月25日（月）");
      assertThat(db.sql("SELECT count(*), count(corrects), count(year_group) FROM notice"))
          .containsExactly("16|1|1");
      assertThat(db.number("SELECT count(*) FROM timetable_day")).isEqualTo(15);
    }
  }
}
